#include "ui/export/export_dialog.h"

#include "core/base/input_error.h"
#include "ui/controls/buttons.h"
#include "ui/export/export_form.h"
#include "ui/export/export_task.h"
#include "ui/export/image_formats.h"
#include "ui/export/web_page.h"
#include "ui/files/file_dialogs.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QPainter>
#include <QPushButton>

namespace basislab {
namespace {

/// Returns `image` over a checkerboard, which shows its transparent areas.
QPixmap renderOnCheckerboard(const QImage& image) {
    QImage checkerboard(2, 2, QImage::Format_RGB32);
    checkerboard.fill(Qt::white);
    checkerboard.setPixel(0, 0, 0xffe4e6ea);
    checkerboard.setPixel(1, 1, 0xffe4e6ea);
    QPixmap pixmap(image.size());
    QPainter painter(&pixmap);
    painter.fillRect(pixmap.rect(), QBrush(checkerboard.scaled(16, 16)));
    painter.drawImage(0, 0, image);
    painter.end();
    return pixmap;
}

} // namespace

ExportDialog::ExportDialog(Document& document, QWidget& window)
    : QDialog(&window), document_(document), form_(new ExportForm(document)),
      previewLabel_(makeLabel("card")), statusLabel_(makeLabel("caption")) {
    setWindowTitle("Export");
    previewLabel_->setAlignment(Qt::AlignCenter);
    previewLabel_->setFixedSize(QSize(560, 380).scaled(
        QSize(560, 380).boundedTo(window.size() - QSize(60, 110)), Qt::KeepAspectRatio));
    previewLabel_->setAccessibleName("Preview");
    statusLabel_->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    exportButton_ = buttons->addButton("Export…", QDialogButtonBox::AcceptRole);
    exportButton_->setDefault(true);
    auto* contentLayout = new QHBoxLayout;
    contentLayout->addWidget(previewLabel_);
    contentLayout->addWidget(form_);
    auto* footerLayout = new QHBoxLayout;
    footerLayout->addWidget(statusLabel_, 1);
    footerLayout->addWidget(buttons);
    auto* rootLayout = new QVBoxLayout(this);
    rootLayout->addLayout(contentLayout);
    rootLayout->addLayout(footerLayout);

    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::promptForPath);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(form_, &ExportForm::changed, this, &ExportDialog::updatePreview);
    connect(&job_, &BackgroundJob::failed, this,
            [this](const QString& message) { showPreview({}, message, false); });
    connect(this, &QDialog::finished, &job_, &BackgroundJob::cancel);
}

void ExportDialog::openWithView(const View& targetView, QSize sizeOnScreen) {
    form_->selectView(targetView, sizeOnScreen);
    open();
    updatePreview();
}

void ExportDialog::updatePreview() {
    if (!isVisible()) {
        return;
    }
    const ExportFormat& format = form_->getSelectedFormat();
    try {
        ExportOptions options = form_->readOptions();
        const QSize pixelSize = options.size * options.scale;
        QString text =
            format.suffix == webPageSuffix ? describeWebPage(document_.capturePlayback()) : QString();
        if (format.isRaster) {
            text = QString("%1 × %2 pixels").arg(pixelSize.width()).arg(pixelSize.height());
        }
        if (format.isAnimated && options.sweep) {
            options.sweep->values = {options.sweep->values.back()};
        }
        options.sweep = format.isImage ? options.sweep : std::nullopt;
        startPreview(options, format.isAnimated, text);
        exportButton_->setEnabled(true);
    } catch (const InputError& error) {
        job_.cancel();
        showPreview({}, QString::fromUtf8(error.what()), false);
    }
}

void ExportDialog::startPreview(const ExportOptions& options, bool isAnimated, const QString& text) {
    const QSize previewSize = options.size.scaled(previewLabel_->size() - QSize(16, 16), Qt::KeepAspectRatio);
    job_.start([this, options, isAnimated, text,
                scale = devicePixelRatio() * previewSize.width() / options.size.width(),
                scene = document_.scene(), &cache = document_.cache()]() -> BackgroundJob::Completion {
        const Page page =
            isAnimated ? composeFrames(scene, cache, options).front() : composePage(scene, cache, options);
        return [this, text, page, scale, isTransparent = options.isTransparent] {
            showPreview(renderImage(page, scale, isTransparent), text, true);
        };
    });
}

void ExportDialog::showPreview(const QImage& image, const QString& text, bool canExport) {
    QPixmap pixmap = image.isNull() ? QPixmap() : renderOnCheckerboard(image);
    pixmap.setDevicePixelRatio(devicePixelRatio());
    previewLabel_->setPixmap(pixmap);
    statusLabel_->setText(text);
    exportButton_->setEnabled(canExport);
}

void ExportDialog::promptForPath() {
    form_->commitSize();
    if (!exportButton_->isEnabled()) {
        return;
    }
    const ExportFormat& format = form_->getSelectedFormat();
    promptForSavePath(*this, "Export", findUnusedPath(form_->suggestFileName(), format.suffix), format.label,
                      format.suffix, [this](const QString& path) { exportToFile(path); });
}

void ExportDialog::exportToFile(const QString& path) {
    const auto makePlan = [this, path, options = form_->readOptions(), scene = document_.scene()] {
        return findExportFormat(path).makePlan(scene, document_.cache(), options);
    };
    startExport(*this, path, makePlan, [this, path](const QStringList& warnings) {
        accept();
        document_.status().postMessage(
            (QStringList("Exported “" + QFileInfo(path).fileName() + "”.") + warnings).join(' '));
    });
}

} // namespace basislab

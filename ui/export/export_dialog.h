#pragma once

#include "ui/export/formats.h"
#include "ui/session/document.h"

#include <QDialog>

class QLabel;

namespace basislab {

class ExportForm;

/// A dialog with the export options and a preview. It retains the options when it is closed.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Document& document, QWidget& window);

    /// Opens the dialog with `targetView` selected.
    void openWithView(const View& targetView, QSize sizeOnScreen);

private:
    void updatePreview();
    void startPreview(const ExportOptions& options, bool isAnimated, const QString& text);
    void showPreview(const QImage& image, const QString& text, bool canExport);
    void promptForPath();
    void exportToFile(const QString& path);

    Document& document_;
    ExportForm* form_;
    QLabel* previewLabel_;
    QLabel* statusLabel_;
    QPushButton* exportButton_ = nullptr;
    BackgroundJob job_;
};

} // namespace basislab

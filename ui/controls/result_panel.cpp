#include "ui/controls/result_panel.h"

#include "core/base/number_text.h"
#include "ui/controls/buttons.h"

#include <QBoxLayout>

namespace basislab {

ResultPanel::ResultPanel(Document& document, const Appearance& appearance)
    : document_(document), table_(appearance), noteLabel_(makeLabel("note")),
      expandButton_(makeButton("small", "More numbers ▾")) {
    noteLabel_->setWordWrap(true);
    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->addWidget(noteLabel_);
    columnLayout->addWidget(&table_);
    columnLayout->addWidget(expandButton_, 0, Qt::AlignRight);
    noteLabel_->hide();
    expandButton_->setCheckable(true);
    connect(expandButton_, &QToolButton::toggled, this, [this](bool isExpanded) {
        expandButton_->setText(isExpanded ? "Fewer numbers ▴" : "More numbers ▾");
        table_.setSummary(summary_, isExpanded);
    });
    const auto updateSpacing = [columnLayout, &appearance] {
        const Theme& theme = appearance.theme();
        columnLayout->setContentsMargins(theme.toPixels(13), theme.toPixels(2), theme.toPixels(13), 0);
        columnLayout->setSpacing(theme.toPixels(5));
    };
    updateSpacing();
    staleTimer_.setSingleShot(true);
    staleTimer_.setInterval(150);
    connect(&staleTimer_, &QTimer::timeout, this, [this] { table_.setStale(job_.hasPendingWork()); });
    connect(&appearance, &Appearance::changed, this, updateSpacing);
    connect(&document, &Document::changed, this, &ResultPanel::refresh);
    connect(&job_, &BackgroundJob::failed, this,
            [this](const QString& message) { setSummary({.notes = {message.toStdString()}}); });
}

void ResultPanel::refresh() {
    if (!isVisible()) {
        return;
    }
    job_.start([this, scene = document_.scene(), &cache = document_.cache()]() -> BackgroundJob::Completion {
        // Only visible fits are summarized, because a hidden fit's scores may reveal the answer to a
        // question.
        Scene visibleScene = scene;
        visibleScene.display.showMap =
            scene.display.showMap ||
            (scene.display.showBand && listPredictiveMethods(scene).front()->role == MethodRole::posterior);
        return [this, summary = summarizeFits(scene, listVisibleMethods(visibleScene), cache)] {
            setSummary(summary);
        };
    });
    if (!staleTimer_.isActive()) {
        staleTimer_.start();
    }
}

void ResultPanel::setSummary(const Summary& summary) {
    if (summary.notes != summary_.notes) {
        noteLabel_->setText(QString::fromStdString(joinText(summary.notes, " ")));
        noteLabel_->setVisible(!summary.notes.empty());
    }
    summary_ = summary;
    table_.setSummary(summary, expandButton_->isChecked());
    table_.setStale(false);
    staleTimer_.start();
}

} // namespace basislab

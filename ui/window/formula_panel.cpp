#include "ui/window/window_commands.h"

#include "core/report/equations.h"
#include "ui/controls/buttons.h"
#include "ui/panels/main_window_base.h"
#include "ui/platform/clipboard.h"
#include "ui/tex/rich_text_label.h"
#include "ui/views/pens.h"

#include <QAction>
#include <QGridLayout>

namespace basislab {
namespace {

/// A panel that displays one row for each equation, in the color of its fit method.
class FormulaPanel : public QFrame {
public:
    explicit FormulaPanel(const Appearance& appearance)
        : appearance_(appearance), grid_(new QGridLayout(this)) {
        setObjectName("card");
        setAccessibleName("Formulas");
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        QToolButton* copyButton = makeButton("quiet", "Copy");
        copyButton->setAccessibleName("Copy the formulas as TeX");
        copyButton->setToolTip(copyButton->accessibleName());
        connect(copyButton, &QToolButton::clicked, this, [this] {
            platform::beginCopy(platform::ClipboardFormat::text);
            platform::copyText(clipboardText_, [](bool) {});
        });
        grid_->setContentsMargins(10, 6, 6, 6);
        grid_->setHorizontalSpacing(14);
        grid_->setVerticalSpacing(2);
        grid_->setColumnStretch(1, 1);
        grid_->addWidget(copyButton, 0, 2, 2, 1, Qt::AlignTop);
    }

    void showEquations(const std::vector<SceneEquation>& equations) {
        while (rows_.size() < equations.size()) {
            addRow();
        }
        clipboardText_.clear();
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const bool isUsed = i < equations.size();
            if (isUsed) {
                const QString tex = QString::fromStdString(equations[i].tex);
                const FitMethod* method = equations[i].method;
                const ColorRole colorRole = method ? pens::getMethodPen(*method).colorRole : ColorRole::text;
                rows_[i].nameLabel->setText(QString::fromStdString(equations[i].name));
                rows_[i].formulaLabel->setText(makeColoredFormula(tex, colorRole));
                clipboardText_ += rows_[i].nameLabel->text() + ": $" + tex + "$\n";
            }
            rows_[i].nameLabel->setVisible(isUsed);
            rows_[i].formulaLabel->setVisible(isUsed);
        }
    }

private:
    struct EquationRow {
        QLabel* nameLabel;
        RichTextLabel* formulaLabel;
    };

    void addRow() {
        const int rowIndex = static_cast<int>(rows_.size());
        rows_.push_back({makeLabel("caption"), new RichTextLabel(appearance_)});
        rows_.back().formulaLabel->setObjectName("equation");
        grid_->addWidget(rows_.back().nameLabel, rowIndex, 0);
        grid_->addWidget(rows_.back().formulaLabel, rowIndex, 1);
    }

    const Appearance& appearance_;
    QGridLayout* grid_;
    std::vector<EquationRow> rows_;
    QString clipboardText_;
};

} // namespace

void addFormulaPanel(MainWindowBase& window) {
    auto* panel = new FormulaPanel(window.appearance());
    window.addBottomPanel(panel);
    panel->hide();
    auto* job = new BackgroundJob;
    job->setParent(panel);
    const auto refreshEquations = [panel, job, &document = window.document()] {
        if (panel->isHidden()) {
            return;
        }
        job->start([panel, scene = document.scene(),
                    &cache = document.cache()]() -> BackgroundJob::Completion {
            return [panel, equations = listSceneEquations(scene, cache)] { panel->showEquations(equations); };
        });
    };
    QObject::connect(&window.document(), &Document::changed, panel, refreshEquations);
    QAction* action = window.addCommand(MenuId::help, "&Formulas of the model", QKeySequence("F2"), [] {});
    action->setCheckable(true);
    // The formulas contain fitted values, which may be the answer to an unrevealed question.
    const auto updateVisibility = [panel, action, refreshEquations, &document = window.document()] {
        action->setEnabled(!document.redaction().current().hidesNumbers());
        panel->setVisible(action->isChecked() && action->isEnabled());
        refreshEquations();
    };
    QObject::connect(action, &QAction::toggled, panel, updateVisibility);
    QObject::connect(&window.document().redaction(), &RedactionState::changed, panel, updateVisibility);
}

} // namespace basislab

#include "ui/editor/controls_form.h"

#include "core/scene/parameter.h"

#include <QListWidget>

namespace basislab {
namespace {

std::vector<Choice> listControlChoices(const Scene& scene) {
    std::vector<Choice> choices{{"sampling", "New sample, Add one, Clear"}};
    for (const Parameter& parameter : getParameters()) {
        if (parameter.group != ParameterGroup::layer && parameter.group != ParameterGroup::layout &&
            parameter.isApplicable(scene)) {
            choices.push_back({parameter.key, parameter.label});
        }
    }
    choices.insert(choices.end(), {{"maximize-evidence", "Maximize evidence"},
                                   {"adopt-posterior", "Posterior as prior"},
                                   {"pins", "Pin fit"},
                                   {"own-fit", "Remove your fit"},
                                   {"results", "The whole result table"}});
    return choices;
}

/// Fills `list` with `choices`. The items of `checkedKeys` are checked and come first, in that order.
void fillCheckList(QListWidget& list, std::vector<Choice> choices,
                   const std::vector<std::string>& checkedKeys) {
    for (const std::string& key : checkedKeys) {
        if (!std::ranges::contains(choices, key, &Choice::name)) {
            choices.push_back({key, key});
        }
    }
    const auto findCheckedKey = [&](const Choice& choice) {
        return std::ranges::find(checkedKeys, choice.name);
    };
    std::ranges::stable_sort(choices, {}, findCheckedKey);
    list.clear();
    for (const Choice& choice : choices) {
        auto* item = new QListWidgetItem(QString::fromStdString(choice.label));
        item->setData(Qt::UserRole, QString::fromStdString(choice.name));
        item->setCheckState(findCheckedKey(choice) != checkedKeys.end() ? Qt::Checked : Qt::Unchecked);
        list.addItem(item);
    }
}

} // namespace

ControlsForm::ControlsForm(LessonEditor& editor)
    : StepForm(editor), controlList_(addCheckList("Controls that students can use", &LessonStep::controlKeys,
                                                  std::numeric_limits<std::size_t>::max())),
      quantityList_(
          addCheckList("Numbers that the step shows", &LessonStep::quantityKeys, maxStepQuantityCount)) {}

QListWidget* ControlsForm::addCheckList(const QString& label, std::vector<std::string> LessonStep::* member,
                                        std::size_t maxCheckedCount) {
    auto* list = new QListWidget;
    list->setObjectName("steps");
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    addRow(column(), label, list);
    connect(list, &QListWidget::itemChanged, this, [this, member, maxCheckedCount](QListWidgetItem* item) {
        const std::string key = item->data(Qt::UserRole).toString().toStdString();
        const bool isChecked = item->checkState() == Qt::Checked;
        if (isChecked && (document().playback().currentStep().*member).size() >= maxCheckedCount) {
            item->setCheckState(Qt::Unchecked);
            document().status().postMessage(
                QString("A step can show at most %1 numbers.").arg(maxCheckedCount));
            return;
        }
        editStep(item->text(), [&](LessonStep& step) {
            std::erase(step.*member, key);
            if (isChecked) {
                (step.*member).push_back(key);
            }
        });
    });
    return list;
}

void ControlsForm::loadStep(const LessonStep& step) {
    std::vector<Choice> quantityChoices;
    for (const Quantity* quantity : availableQuantities()) {
        quantityChoices.push_back({quantity->key, quantity->formatName(step.scene)});
    }
    fillCheckList(*controlList_, listControlChoices(step.scene), step.controlKeys);
    fillCheckList(*quantityList_, quantityChoices, step.quantityKeys);
}

} // namespace basislab

#include "app/scene_source.h"

#include "app/table_source.h"
#include "core/base/find.h"
#include "core/commands/commands.h"
#include "core/commands/table_startup.h"
#include "core/io/scenes/lesson_file.h"
#include "core/io/scenes/scene_file.h"
#include "core/scene/method_visibility.h"
#include "core/scene/parameter.h"
#include "ui/session/catalog.h"
#include "ui/views/tabs.h"

#include <algorithm>

namespace basislab {
namespace {

/// Returns whether an option fixes a hyperparameter in the data's units. A table is then neither standardized
/// nor tuned.
bool hasFixedHyperparameters(const CommandLine& commandLine) {
    const auto isSpecified = [&](const char* key) { return commandLine.isSet(key); };
    return std::ranges::any_of(std::array{"alpha", "beta", "ln-lambda", "lock-beta"}, isSpecified) ||
           (isSpecified("standardize") &&
            getParameter("standardize").parse(commandLine.getValue("standardize").toStdString()) ==
                ParameterValue(false));
}

bool hasFixedBasis(const CommandLine& commandLine) {
    const QString sweptKey = commandLine.findValue("sweep").section('=', 0, 0).trimmed();
    return std::ranges::any_of(std::array{"basis", "order"},
                               [&](const char* key) { return commandLine.isSet(key) || sweptKey == key; });
}

DocumentSnapshot loadBaseSnapshot(const CommandLine& commandLine) {
    const bool hasLessonFile = isLessonFile(commandLine.getFilePath());
    if (commandLine.isSet("lesson") && !commandLine.getFilePath().isEmpty()) {
        throw UsageError("Specify a file or --lesson, not both.");
    }
    if (hasLessonFile || commandLine.isSet("lesson")) {
        bool isInteger = true;
        const int stepNumber =
            commandLine.isSet("step") ? commandLine.getValue("step").toShort(&isInteger) : 1;
        if (!isInteger) {
            throw UsageError(QString("--step must be an integer from 1 to the step count, not “%1”.")
                                 .arg(commandLine.getValue("step")));
        }
        const LessonPlayback playback(hasLessonFile ? openLesson(commandLine.getFilePath())
                                                    : loadBuiltInLesson(commandLine.getValue("lesson")),
                                      stepNumber - 1);
        return {playback.currentStep().scene, playback};
    }
    if (commandLine.isSet("step")) {
        throw UsageError("--step needs a lesson.");
    }
    return isSceneFile(commandLine.getFilePath())
               ? DocumentSnapshot{.scene = openScene(commandLine.getFilePath())}
               : DocumentSnapshot();
}

void showTab(const QString& name, Scene& scene, bool isDefaultScene) {
    const auto* tab =
        findFirst(tabs, [&](const Tab& candidate) { return candidate.name == name.toStdString(); });
    if (!tab) {
        throw UsageError(QString("--tab: there is no tab “%1”. See basislab --help.").arg(name));
    }
    isDefaultScene ? tab->activate(scene) : tab->applyLayout(scene);
}

void applyOptions(const CommandLine& commandLine, Scene& scene, Cache& cache) {
    const auto isSpecified = [&](const Parameter& parameter) {
        return commandLine.isSet(QString::fromStdString(parameter.key));
    };
    if (commandLine.isSet("tab")) {
        const bool isDefaultScene = commandLine.getFilePath().isEmpty() && !commandLine.isSet("lesson") &&
                                    std::ranges::none_of(getParameters(), isSpecified);
        showTab(commandLine.getValue("tab"), scene, isDefaultScene);
    }
    if (!hasTableFile(commandLine) && std::ranges::any_of(getParameters(), isSpecified)) {
        // If an option turns off automatic tuning, the other hyperparameters keep their tuned values.
        scene = resolveHyperparameters(std::move(scene), cache);
    }
    // The true function is cleared last, so that the other options still control how points are sampled from
    // the function.
    const bool isTruthUnknown = commandLine.getValue("truth") == "none";
    for (const Parameter& parameter : getParameters()) {
        if (isSpecified(parameter) && (parameter.key != "truth" || !isTruthUnknown)) {
            parameter.set(
                scene,
                parameter.parse(commandLine.getValue(QString::fromStdString(parameter.key)).toStdString()));
        }
    }
    if (const FitMethod& ensembleMethod = getSelectedMethod(scene.model);
        commandLine.isSet("ensemble-fit") && !ensembleMethod.isEnabled(scene.model) &&
        !commandLine.isSet(QString::fromUtf8(ensembleMethod.parameterKeys.front()))) {
        ensembleMethod.setEnabled(scene.model, true);
    }
    if (isTruthUnknown) {
        scene.removeTruth();
    }
    scene.clearTunedValues();
    validateScene(scene);
}

} // namespace

DocumentSnapshot loadSource(const CommandLine& commandLine, Cache& cache) {
    commandLine.rejectOptionPair("alpha", "ln-lambda");
    for (const QCommandLineOption& option : makeTableOptions()) {
        if (const QString key = option.names().first();
            commandLine.isSet(key) && !hasTableFile(commandLine)) {
            throw UsageError(QString("--%1 needs a table.").arg(key));
        }
    }
    DocumentSnapshot source = loadBaseSnapshot(commandLine);
    Scene& scene = source.scene;
    if (hasTableFile(commandLine)) {
        const TableOverrides overrides{
            .hasFixedHyperparameters = hasFixedHyperparameters(commandLine),
            .hasFixedBasis = hasFixedBasis(commandLine),
            .applySettings = [&](Scene& target) { applyOptions(commandLine, target, cache); }};
        if (const std::string message = startTable(scene, readDataset(commandLine), overrides, cache);
            !message.empty()) {
            printNotice(message);
        }
    } else {
        applyOptions(commandLine, scene, cache);
    }
    if (commandLine.isSet("maximize-evidence")) {
        if (const std::string note = adoptEvidenceMaximum(scene, cache); !note.empty()) {
            printNotice(note);
        }
    }
    return source;
}

} // namespace basislab

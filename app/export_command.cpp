#include "app/application.h"
#include "app/commands.h"
#include "app/scene_source.h"
#include "app/table_source.h"
#include "core/analysis/scene_fits.h"
#include "core/base/find.h"
#include "core/base/number_text.h"
#include "ui/export/formats.h"

#include <QRegularExpression>

#include <algorithm>

namespace basislab {
namespace {

QSize parseSize(const QString& text) {
    const QRegularExpressionMatch match = QRegularExpression(R"(^(\d{1,6})[xX×](\d{1,6})$)").match(text);
    if (!match.hasMatch()) {
        throw UsageError(
            QString("--size must have the form WIDTHxHEIGHT, such as 1280x800, not “%1”.").arg(text));
    }
    return {match.captured(1).toInt(), match.captured(2).toInt()};
}

QList<QCommandLineOption> makeAnnotationOptions() {
    return {{"title", "A title over the picture. Here and in the labels, $…$ is TeX.", "TEXT"},
            {"x-label", "The label of every horizontal axis.", "TEXT"},
            {"y-label", "The label of every vertical axis.", "TEXT"},
            {"x-limits", "The range of every horizontal axis, in any view.", "LOW,HIGH"},
            {"y-limits", "The range of every vertical axis, in any view.", "LOW,HIGH"},
            {"text-size", "The size of the text, from 4 to 72 points.", "POINTS"},
            {"settings-line", "Add a line with the settings under the picture."},
            {"mark-present", "Mark the current value of the setting on the horizontal axis."},
            {"mark-best", "Mark and label the lowest error or the highest evidence."}};
}

AxisOverride parseAxisOptions(const CommandLine& commandLine, const QString& axis) {
    AxisOverride axisOverride;
    if (commandLine.isSet(axis + "-label")) {
        axisOverride.label = commandLine.getValue(axis + "-label").toStdString();
    }
    if (commandLine.isSet(axis + "-limits")) {
        axisOverride.limits = parseLimits(commandLine.getValue(axis + "-limits").toStdString());
    }
    return axisOverride;
}

ExportAnnotations parseAnnotations(const CommandLine& commandLine, const ExportFormat& format) {
    for (const QCommandLineOption& option : makeAnnotationOptions()) {
        if (const QString name = option.names().front(); !format.isImage && commandLine.isSet(name)) {
            throw UsageError(QString("--%1 does not apply to a %2 file.").arg(name, format.suffix));
        }
    }
    return {.title = commandLine.getValue("title").toStdString(),
            .x = parseAxisOptions(commandLine, "x"),
            .y = parseAxisOptions(commandLine, "y"),
            .fontPointSize = commandLine.isSet("text-size") ? commandLine.getNumber("text-size") : 0,
            .hasSettingsLine = commandLine.isSet("settings-line"),
            .marksCurrentValue = commandLine.isSet("mark-present"),
            .marksBestValue = commandLine.isSet("mark-best")};
}

bool hasViewList(const CommandLine& commandLine) {
    return commandLine.getValue("view").contains(',');
}

ExportOptions parseExportOptions(const CommandLine& commandLine, const ExportFormat& format) {
    ExportOptions options{.hasLegend = !commandLine.isSet("no-legend"),
                          .isTransparent = commandLine.isSet("transparent"),
                          .annotations = parseAnnotations(commandLine, format)};
    if (commandLine.isSet("preset")) {
        const auto* preset = findFirst(sizePresets, [&](const SizePreset& candidate) {
            return candidate.name == commandLine.getValue("preset");
        });
        if (!preset) {
            throw UsageError(
                QString("--preset must be slide or column, not “%1”.").arg(commandLine.getValue("preset")));
        }
        options.size = preset->size;
        options.scale = preset->scale;
    }
    options.size = commandLine.isSet("size") ? parseSize(commandLine.getValue("size")) : options.size;
    options.scale = commandLine.isSet("scale") ? commandLine.getNumber("scale") : options.scale;
    options.view = commandLine.getValue("view") == "tab" || hasViewList(commandLine)
                       ? nullptr
                       : &findView(commandLine.getValue("view").toStdString());
    if (commandLine.isSet("sweep")) {
        options.sweep = SweepPlan::parse(commandLine.getValue("sweep").toStdString());
    }
    if (commandLine.isSet("fps")) {
        options.framesPerSecond = commandLine.getNumber("fps");
        if (!Interval{0.1, 50}.contains(options.framesPerSecond)) {
            throw UsageError(
                QString("--fps must be from 0.1 to 50, not %1.").arg(commandLine.getValue("fps")));
        }
    }
    options.validate();
    return options;
}

/// Throws UsageError for a display option or a sweep that affects none of the exported views. Data and model
/// options are always accepted.
void rejectIgnoredOptions(const CommandLine& commandLine, const Scene& scene, const ExportOptions& options) {
    const std::vector<const View*> exportedViews =
        options.view ? std::vector{options.view} : getSceneViews(scene.display);
    const auto usesParameter = [&](const View* view, const Parameter& parameter) {
        const bool overridesFit = parameter.key == "ensemble-fit" && view->substitutesMethod &&
                                  !view->sweptSetting->appliesTo(getSelectedMethod(scene.model), scene.model);
        const bool overridesSetting = parameter.key == "against" &&
                                      scene.display.sweptSettingName != "auto" &&
                                      scene.display.sweptSettingName != selectSweptSetting(scene).name;
        return view->dependsOn(parameter, scene) && !overridesFit && !overridesSetting;
    };
    for (const Parameter& parameter : getParameters()) {
        const QString key = QString::fromStdString(parameter.key);
        const bool isDisplayOption = parameter.group >= ParameterGroup::view &&
                                     !parameter.key.ends_with("-views") && parameter.key != "leave-one-out";
        const bool isSwept = options.sweep && options.sweep->parameter == &parameter;
        if ((isSwept || (isDisplayOption && commandLine.isSet(key))) &&
            std::ranges::none_of(exportedViews,
                                 [&](const View* view) { return usesParameter(view, parameter); })) {
            throw UsageError(
                QString("%1 does not apply to the view %2 with this fit.")
                    .arg(isSwept ? "A sweep of " + key : "--" + key + " " + commandLine.getValue(key),
                         QString::fromStdString(exportedViews.front()->name)));
        }
    }
}

/// Returns `playback` with `scene`, which includes the command-line settings, stored in the lesson's current
/// step.
LessonPlayback withStepScene(const Scene& scene, LessonPlayback playback) {
    if (playback.isActive() && scene != playback.currentStep().scene) {
        playback.saveStepEdits(playback.stepIndex(), scene);
        playback.commitStepEdits(playback.stepIndex());
    }
    return playback;
}

/// Returns whether the output is a lesson step with its title and text. That is the default for a step whose
/// layout is not "plot".
bool isSlideExport(const CommandLine& commandLine, const ExportFormat& format,
                   const LessonPlayback& playback) {
    const bool isPossible = playback.isActive() && format.isImage && !format.isAnimated;
    if (commandLine.isSet("slide") && !isPossible) {
        throw UsageError("--slide requires a lesson, and a .png, .svg or .pdf file.");
    }
    return commandLine.isSet("slide") || (isPossible && playback.currentStep().layout != StepLayout::plot &&
                                          !commandLine.isSet("view") && !commandLine.isSet("sweep"));
}

/// Throws a UsageError for an option that applies only to --homework or --handout.
void rejectHandoutOptions(const CommandLine& commandLine) {
    if (commandLine.isSet("own-numbers")) {
        throw UsageError("--own-numbers requires --homework.");
    }
    for (const QString option : {"answers", "no-answers", "answer-key"}) {
        if (commandLine.isSet(option)) {
            throw UsageError(QString("--%1 requires --handout.").arg(option));
        }
    }
}

void runExport(const CommandLine& commandLine) {
    const QString path = commandLine.getValue("output");
    if (path.isEmpty()) {
        throw UsageError("The command export requires an output file: -o OUT.");
    }
    rejectTableAsOutput(commandLine, path);
    if (commandLine.isSet("handout")) {
        writeHandout(commandLine);
        return;
    }
    if (commandLine.isSet("homework")) {
        writeHomework(commandLine);
        return;
    }
    rejectHandoutOptions(commandLine);
    const ExportFormat& format = findExportFormat(path);
    if (commandLine.isSet("sweep") && !format.isImage && !format.isTable) {
        throw UsageError(QString("--sweep does not apply to a %1 file.").arg(format.suffix));
    }
    ExportOptions options = parseExportOptions(commandLine, format);
    Cache cache;
    const DocumentSnapshot source = loadSource(commandLine, cache);
    Scene scene = source.scene;
    if (hasViewList(commandLine)) {
        scene.display.upperViews = splitText(commandLine.getValue("view").toStdString(), ',');
        scene.display.lowerViews.clear();
        if (getSceneViews(scene.display).empty()) {
            throw UsageError(
                QString("--view must name at least one view, not “%1”.").arg(commandLine.getValue("view")));
        }
    }
    // For a lesson step, the default is the step's first view.
    if (const auto stepViews = findViews(scene.display.upperViews);
        !commandLine.isSet("view") && commandLine.isSet("lesson") && !stepViews.empty()) {
        options.view = stepViews.front();
    }
    if (isSlideExport(commandLine, format, source.playback)) {
        options.slideStep = source.playback;
        options.view = commandLine.isSet("view") ? options.view : nullptr;
    }
    if (format.isImage || format.isTable) {
        rejectIgnoredOptions(commandLine, scene, options);
    }
    const bool isWebPage = format.suffix == webPageSuffix;
    if (isWebPage) {
        if (commandLine.isSet("view") && !hasViewList(commandLine) && options.view != nullptr) {
            scene.display.upperViews = {options.view->name};
            scene.display.lowerViews.clear();
        }
        options.lesson = withStepScene(scene, source.playback);
    }
    const auto application =
        format.isImage || isWebPage ? startApplication(DisplayRequirement::none) : nullptr;
    runExportPlan(format.makePlan(scene, cache, options), path);
}

} // namespace

void runExportPlan(ExportPlan plan, const QString& path) {
    const ExportPlan filePlan = std::move(plan).withFileOutput(path);
    filePlan.run();
    std::ranges::for_each(filePlan.notes, printNotice);
    std::ranges::for_each(*filePlan.warnings, printNotice);
}

Command makeExportCommand() {
    return {
        "export", "[FILE] [OPTIONS] [--view NAME] [--size WxH] [--scale K] -o OUT",
        "Write a figure, its numbers, the fitted formula, the scene or a web page.",
        QList<QCommandLineOption>{
            {{"o", "output"},
             "The file to write. Its extension selects the format: .png, .svg, .pdf, .gif, .csv, .tex, .py, "
             ".basislab, or .html for the whole program as a web page that opens on this scene or lesson.",
             "OUT"},
            {"view",
             "One of the views below, several with commas between, or tab for all that the scene shows.",
             "NAME", "data"},
            {"size", "The figure's size; 1280x800 unless a preset is given.", "WxH"},
            {"scale", "Pixels for each unit of size; 1 unless a preset is given.", "K"},
            {"preset", "slide is 1280x720 at scale 2, and column is 336x252 (3.5 inches wide) at scale 4.",
             "NAME"},
            {"sweep",
             "KEY=FROM:TO:FRAMES or KEY=V1,V2,…: the frames of a GIF, the cells of a grid, or its rows "
             "if there are several views.",
             "SWEEP"},
            {"fps", "The frames per second of a GIF.", "RATE"},
            {"slide", "Write the lesson's step as a slide, with its title and text."},
            {"transparent", "Make the background transparent."},
            {"no-legend", "Omit the legend and the labels of the curves."}} +
            makeAnnotationOptions() + makeHandoutOptions() + makeHomeworkOptions(),
        runExport};
}

} // namespace basislab

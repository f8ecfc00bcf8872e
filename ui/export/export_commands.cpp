#include "ui/export/export_commands.h"

#include "core/report/calculation_steps.h"
#include "core/report/formula_text.h"
#include "ui/controls/buttons.h"
#include "ui/controls/long_task.h"
#include "ui/export/copy_text.h"
#include "ui/export/csv.h"
#include "ui/export/export_dialog.h"
#include "ui/export/image_formats.h"
#include "ui/export/web_page.h"
#include "ui/panels/main_window_base.h"
#include "ui/platform/clipboard.h"
#include "ui/platform/hosting.h"
#include "ui/tex/stored_picture.h"

namespace basislab {
namespace {

void copyRenderedImage(MainWindowBase& window, const QImage& image, const std::string& title) {
    const auto reportResult = [&document = window.document(), title](bool isCopied) {
        document.status().postMessage(isCopied
                                          ? QString::fromStdString("Copied “" + title + "” as a picture.")
                                          : "The browser has refused to copy. Export the picture instead.");
    };
    startLongTask(window, "Copying…", [image, reportResult] {
        return
            [image, reportResult, png = encodePng(image)] { platform::copyImage(image, png, reportResult); };
    });
}

void copyViewImage(MainWindowBase& window) {
    ViewPanel& panel = window.viewGrid().getCurrentPanel();
    const ExportOptions options{.view = &panel.currentView(),
                                .size = panel.plot().size().expandedTo({400, 260}).boundedTo({4000, 4000}),
                                .scale = 2,
                                .redaction = window.document().redaction().current()};
    platform::beginCopy(platform::ClipboardFormat::image);
    startLongTask(window, "Copying…",
                  [&window, &cache = window.document().cache(), options, scene = window.document().scene()] {
                      return [&window, options, page = composePage(scene, cache, options)] {
                          copyRenderedImage(window, renderImage(page, options.scale, false),
                                            options.view->title);
                      };
                  });
}

void copyFormula(MainWindowBase& window, std::string (*formatFits)(const Scene&, Cache&),
                 const QString& message = "Copied the fits that are shown.") {
    Document& document = window.document();
    platform::beginCopy(platform::ClipboardFormat::text);
    startLongTask(window, "Copying…",
                  [&document, formatFits, message, scene = document.scene(),
                   redaction = document.redaction().current()] {
                      redaction.requireVisibleNumbers();
                      return [&document, message, text = formatFits(scene, document.cache())] {
                          copyTextAndReport(document, QString::fromStdString(text), message);
                      };
                  });
}

void copyLink(MainWindowBase& window) {
    Document& document = window.document();
    platform::beginCopy(platform::ClipboardFormat::text);
    startLongTask(window, "Copying…", [&document, scene = document.scene()] {
        return [&document, fragment = encodeLinkFragment(scene)] {
            const auto page = platform::getPageContext();
            const SharedLink link = makeSharedLink(page ? page->address : QString(), fragment);
            copyTextAndReport(document, link.text, link.successMessage);
        };
    });
}

} // namespace

void addExportCommands(MainWindowBase& window) {
    QAction* action = window.addCommand(MenuId::file, "&Export…", QKeySequence("Ctrl+E"), [&window] {
        auto* dialog = window.findChild<ExportDialog*>();
        ViewPanel& panel = window.viewGrid().getCurrentPanel();
        (dialog ? dialog : new ExportDialog(window.document(), window))
            ->openWithView(panel.currentView(), panel.plot().size());
    });
    action->setIconText("Export");
    window.topBar().addButton(makeButton("quiet", action), ToolbarPriority::high);
    window.addCommand(MenuId::edit, "&Copy picture", QKeySequence::Copy,
                      [&window] { copyViewImage(window); });
    window.addCommand(MenuId::edit, "Copy fit as &LaTeX", QKeySequence("Ctrl+Shift+L"),
                      [&window] { copyFormula(window, exportLatex); });
    window.addCommand(MenuId::edit, "Copy c&alculation as LaTeX", {},
                      [&window] { copyFormula(window, exportCalculationLatex, "Copied the calculation."); });
    window.addCommand(MenuId::edit, "Copy fit as &NumPy", QKeySequence("Ctrl+Shift+C"),
                      [&window] { copyFormula(window, exportNumpy); });
    window.addCommand(MenuId::edit, "Copy lin&k to this scene", {}, [&window] { copyLink(window); });
    QObject::connect(&window.viewGrid(), &ViewGrid::coefficientsCopyRequested, &window,
                     [&window] { copyFormula(window, formatCoefficientsTsv, "Copied the coefficients."); });
}

} // namespace basislab

#include "app/commands.h"
#include "core/base/input_error.h"
#include "ui/platform/terminal.h"

#include <iostream>

int main(int argc, char** argv) {
    using namespace basislab;
    attachTerminal();
    const auto reportError = [](const std::exception& error, int status) {
        printNotice(QString::fromUtf8(error.what()).simplified());
        return status;
    };
    try {
        const Command& command = findCommand(argc > 1 ? argv[1] : "");
        // Parsing the options, and reporting an error in them, must not require a display.
        const CommandLine commandLine = [&] {
            const QCoreApplication application(argc, argv);
            return CommandLine(command, QCoreApplication::arguments());
        }();
        if (commandLine.isSet("help")) {
            std::cout << formatHelp().toStdString();
        } else if (commandLine.isSet("version")) {
            std::cout << "BasisLab " BASISLAB_VERSION "\n";
        } else {
            command.run(commandLine);
        }
        if (!std::cout.flush()) {
            throw InputError("Cannot write to standard output.");
        }
        return 0;
    } catch (const UsageError& error) {
        return reportError(error, 2);
    } catch (const std::exception& error) {
        return reportError(error, 1);
    }
}

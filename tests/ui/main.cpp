#include "tests/support/testing.h"

#include <QApplication>
#include <QStandardPaths>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QStandardPaths::setTestModeEnabled(true);
    return basislab::testing::runTests(QCoreApplication::arguments());
}

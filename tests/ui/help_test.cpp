#include "tests/support/suite.h"
#include "tests/ui/ui_driver.h"

#include <QAction>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace sward::test {

class HelpTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyActionHasAToolTip() {
        const UiDriver driver;
        QVERIFY(driver.window.actions().size() > 100);
        for (const QAction* action : driver.window.actions())
            QVERIFY2(action->toolTip().section('\n', 1).size() > 10, qPrintable(action->objectName()));
    }

    void everyLinkedPageIsInTheManual() {
        UiDriver driver;
        driver.pressKeys("F1");
        auto& pages = driver.find<QListWidget>("pages");
        const auto& page = driver.find<QTextBrowser>("manualPage");
        const QRegularExpression link(R"(\]\(([\w./-]+\.md))");
        for (int row = 0; row < pages.count(); ++row) {
            pages.setCurrentRow(row);
            for (const QRegularExpressionMatch& match : link.globalMatch(page.toMarkdown())) {
                const QString path = page.source().resolved(match.captured(1)).path();
                QVERIFY2(QFile::exists(":" + path), qPrintable(path));
            }
            for (QTextFrame* frame : page.document()->rootFrame()->childFrames())
                if (const auto* table = qobject_cast<QTextTable*>(frame))
                    QVERIFY(table->cellAt(0, 0).firstCursorPosition().block() ==
                            table->cellAt(0, 0).lastCursorPosition().block());
        }
    }

    void manualOpensSearchesAndFollowsLinks() {
        UiDriver driver;
        driver.pressKeys("F1");
        const auto& pages = driver.find<QListWidget>("pages");
        auto& page = driver.find<QTextBrowser>("manualPage");
        QVERIFY(pages.count() > 15);
        QVERIFY(page.toPlainText().startsWith("A riverside"));

        Q_EMIT page.anchorClicked(QUrl("writing-rules.md#linked-files"));
        QCOMPARE(pages.currentItem()->text(), "Writing rules");
        QVERIFY(page.verticalScrollBar()->value() > 0);

        driver.window.findChild<QDialog*>("manualWindow")->findChild<QLineEdit*>("search")->setText("autosave");
        QVERIFY(pages.isRowHidden(1));
        QVERIFY(!pages.currentItem()->isHidden());
        QCOMPARE(page.textCursor().selectedText().toLower(), "autosave");
    }
};

SWARD_SUITE(HelpTest)

} // namespace sward::test

#include "help_test.moc"

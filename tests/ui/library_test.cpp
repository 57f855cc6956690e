#include "core/edit/project_edits.h"
#include "tests/ui/ui_driver.h"
#include "ui/panes/library/user_species.h"
#include "ui/util/built_in_species.h"

#include <QComboBox>
#include <QDir>
#include <QDockWidget>
#include <QInputDialog>
#include <QListWidget>
#include <QMimeData>
#include <QStatusBar>

namespace sward::test {
namespace {

QStringList shownSpecies(const UiDriver& driver) {
    QStringList shown;
    for (const QListWidgetItem* item : driver.find<QListWidget>("species").findItems("", Qt::MatchContains))
        if (!item->isHidden())
            shown << item->text();
    return shown;
}

double viewportShare(const UiDriver& driver) {
    driver.centreOf(driver.viewport());
    return 1.0 * driver.viewport().width() * driver.viewport().height() / driver.window.width() /
           driver.window.height();
}

bool showsCode(const UiDriver& driver) {
    return driver.window.findChild<QWidget*>("ruleEditor")->isVisible();
}

} // namespace

class LibraryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everySpeciesIsListedWithAPicture() {
        UiDriver driver;
        driver.raisePane("Library");
        const auto& library = driver.find<QListWidget>("species");
        QCOMPARE(library.count(), QDir("samples/species").entryList({"*.lsys"}).size() +
                                      QDir("samples/gallery").entryList({"*.lsys"}).size());
        for (int row = 0; row < library.count(); ++row)
            QVERIFY2(!library.item(row)->icon().pixmap(32).isNull(), qPrintable(library.item(row)->text()));
    }

    void speciesAreFoundByCategoryNameAndDescription() {
        UiDriver driver;
        driver.raisePane("Library");
        driver.find<QComboBox>("libraryCategory").setCurrentText("Conifers");
        QCOMPARE(shownSpecies(driver), QStringList({"Pine", "Spruce", "Cypress"}));
        driver.fillField("librarySearch", "SCOTS");
        QCOMPARE(shownSpecies(driver), QStringList{"Pine"});
    }

    void aSavedSpeciesServesOtherProjects() {
        UiDriver driver;
        driver.replaceRules("param tall = 2\naxiom: F(tall) ~leaf");
        driver.waitForGrowth();
        driver.trigger("add-stage");
        const Species saved = driver.project().species[0];
        driver.expectDialog([](QWidget& dialog) {
            dynamic_cast<QInputDialog&>(dialog).setTextValue("Tall ../one");
            dynamic_cast<QInputDialog&>(dialog).accept();
        });
        driver.trigger("save-species");
        const QString file = ui::UserSpecies::folder() + "/Tall_one.sward.json";
        QCOMPARE(ui::UserSpecies::files(), QStringList{file});
        QVERIFY(!QImage(ui::thumbnailPathOf(file)).isNull());

        driver.expectChoice("Empty scene");
        driver.expectMessageBox(QMessageBox::Discard);
        driver.trigger("new");
        driver.raisePane("Library");
        driver.find<QComboBox>("libraryCategory").setCurrentText("My species");
        QCOMPARE(shownSpecies(driver), QStringList{"Tall one"});
        auto& library = driver.find<QListWidget>("species");
        for (int time = 0; time < 2; ++time)
            Q_EMIT library.itemActivated(library.item(0));
        QCOMPARE(driver.project().species.size(), 1U);
        QCOMPARE(driver.project().plants.size(), 2U);
        QCOMPARE(driver.project().species[0].rules, saved.rules);
        QCOMPARE(driver.project().species[0].stages.nodes.size(), saved.stages.nodes.size());
        QVERIFY(saved.stages.nodes.size() > 2);

        ui::UserSpecies::instance().remove(file);
        QVERIFY(shownSpecies(driver).isEmpty());
    }

    void aSpeciesDroppedOffTheGroundIsMovedOntoIt() {
        UiDriver driver;
        const QListWidget& list = driver.find<QListWidget>("species");
        const std::unique_ptr<QMimeData> data(list.model()->mimeData({list.model()->index(0, 0)}));
        const auto wasMoved = [&] { return driver.window.statusBar()->currentMessage().contains("no ground there"); };
        driver.viewport().setCamera({.eye = {0, 200, 200}, .target = {0, 0, 0}});
        driver.drop(*data, driver.posOf({1, 0, 1}));
        QVERIFY(!wasMoved());
        const Rectangle extent = driver.workspace.live.scene().ground->extent();
        driver.drop(*data, driver.posOf({extent.max.x + 20, 0, 0}));
        QVERIFY(wasMoved());
        QVERIFY(extent.expanded(0.01F).contains(driver.project().plants.back().position));
    }

    void aLayoutFocusesWhatItIsFor() {
        UiDriver driver;
        driver.pressKeys("Ctrl+1");
        QVERIFY(driver.viewport().hasFocus());
        driver.pressKeys("Ctrl+3");
        QVERIFY(driver.editor().hasFocus());
    }

    void newOffersScenesSpeciesAndSamples() {
        UiDriver driver;
        driver.expectChoice("Fern");
        driver.trigger("new");
        QCOMPARE(driver.project().species.size(), 1U);
        QVERIFY(driver.rules().starts_with("# A fern") && driver.action("layout-shape").isChecked());
        driver.expectChoice("Wall");
        driver.trigger("new");
        QVERIFY(driver.workspace.document.title() == "Wall" && driver.action("layout-paint").isChecked());
        driver.expectDialog([](QWidget& dialog) { dialog.close(); });
        driver.trigger("new");
        QCOMPARE(driver.workspace.document.title(), "Wall");
    }

    void theArtistsLayoutsShowNoCodeAndEachKeepsItsChanges() {
        UiDriver driver;
        for (const char* keys : {"Ctrl+1", "Ctrl+2"}) {
            driver.pressKeys(keys);
            QVERIFY(!showsCode(driver));
            QVERIFY2(viewportShare(driver) > 0.5, qPrintable(QString::number(viewportShare(driver))));
        }
        auto* timeline = driver.window.findChild<QDockWidget*>("timeline");
        timeline->close();
        driver.pressKeys("Ctrl+3");
        QVERIFY(showsCode(driver) && timeline->isVisible());
        driver.pressKeys("Ctrl+2");
        QVERIFY(!timeline->isVisible());
        driver.workspace.document.open(makeDefaultProject(), {}, "Untitled");
        QVERIFY(!showsCode(driver));
        driver.window.files().open(driver.writeTempFile("weed.lsys", "axiom: F"));
        QVERIFY(showsCode(driver));
    }
};

SWARD_SUITE(LibraryTest)

} // namespace sward::test

#include "library_test.moc"

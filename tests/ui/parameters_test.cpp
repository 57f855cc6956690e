#include "tests/support/suite.h"
#include "tests/ui/ui_driver.h"
#include "ui/util/curve_editor.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace sward::test {
namespace {

float heightOfPlant(UiDriver& driver) {
    driver.waitForGrowth();
    return boundsOf(driver.workspace.live.growth().meshes.begin()->second.adult().posedVertices(0)).max.y;
}

} // namespace

class ParametersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sliderDragIsOneUndoStep() {
        UiDriver driver;
        const std::string rules = "param tall = 2 [1 .. 3] # kept\naxiom: F(tall)";
        driver.replaceRules(rules);
        const QWidget& slider = driver.find("tallSlider");
        const QPoint middle = driver.centreOf(slider);
        driver.press(middle);
        driver.moveTo(middle - QPoint(slider.width() / 2, 0));
        SWARD_NEAR(heightOfPlant(driver), 1, 1e-3);
        driver.moveTo(middle + QPoint(slider.width() / 2, 0));
        driver.release();
        QCOMPARE(driver.editor().rules(), "param tall = 3.00 [1 .. 3] # kept\naxiom: F(tall)");
        SWARD_NEAR(heightOfPlant(driver), 3, 1e-3);
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.rules(), rules);

        driver.press(middle + QPoint(30, 0));
        QVERIFY(driver.rules() != rules);
        driver.pressKeys("Esc");
        driver.moveTo(middle - QPoint(30, 0));
        driver.release();
        QCOMPARE(driver.rules(), rules);
        driver.pressKeys("Right");
        QVERIFY(driver.rules().starts_with("param tall = 2.01 "));
        driver.fillField("tall", "2.5\n");
        QVERIFY(driver.rules().starts_with("param tall = 2.50 "));
    }

    void aSlowPlantIsShownWhileItsSliderStillMoves() {
        UiDriver driver;
        ui::LiveScene& live = driver.workspace.live;
        // So that the test does not depend on the machine's speed.
        live.findChild<QTimer*>("holdTimer")->setInterval(600'000);
        const auto rulesWith = [](int tall) {
            return fmt::format("param tall = {} [1 .. 9]\nsteps: 3000\naxiom: F(tall)A\nA -> XXXXXXXXA", tall);
        };
        std::set<std::string> shown;
        connect(&live, &ui::LiveScene::changed, &live,
                [&] { shown.insert(live.growth().reports.begin()->second.rules); });
        const std::uint64_t drag = driver.workspace.document.newMergeId();
        for (int tall = 1; tall <= 5; ++tall)
            driver.workspace.setRules("Drag", rulesWith(tall), drag);
        SWARD_NEAR(heightOfPlant(driver), 5, 1e-3);
        QVERIFY(shown.contains(rulesWith(1)));
        QVERIFY(!shown.contains(rulesWith(3)));
    }

    void stagePropertiesTrackParamEdits() {
        UiDriver driver;
        driver.replaceRules("param tall = 2 [1 .. 9]\naxiom: F(tall)");
        driver.waitForGrowth();
        driver.workspace.document.select({ui::Selection::Stage, driver.workspace.stages().nodes.at(1).id});
        const auto shown = [&](const char* field) {
            driver.waitForGrowth();
            QCoreApplication::processEvents();
            return driver.find(field).property("value").toDouble();
        };
        QCOMPARE(shown("param-tall"), 2);
        driver.fillField("tall", "3\n");
        QCOMPARE(shown("param-tall"), 3);
        // Outside the field's previous range, and no longer an integer.
        driver.workspace.setRules("Edit", "param tall = 12.5 [1 .. 20]\naxiom: F(tall)");
        QCOMPARE(shown("tall"), 12.5);
        QCOMPARE(shown("param-tall"), 12.5);
    }

    void swatchLabelsAreNotClipped() {
        UiDriver driver;
        const QStringList names{"bark", "young_green_shoots", "autumn_leaves", "petal", "unripe_berries", "thorn"};
        std::string rules = "axiom: F\n";
        for (const QString& name : names)
            rules += "material " + name.toStdString() + " = (color: \"#6b5138\")\n";
        driver.workspace.setRules("Edit", rules);
        driver.waitForGrowth();
        QCoreApplication::processEvents();
        QRegion taken;
        for (const QString& name : names) {
            const QPushButton& swatch = driver.find<QPushButton>(name + "Swatch");
            QVERIFY(swatch.width() >= swatch.sizeHint().width());
            QVERIFY(swatch.parentWidget()->rect().contains(swatch.geometry()));
            QVERIFY(!taken.intersects(swatch.geometry()));
            taken += swatch.geometry();
        }
    }

    void curveEditorAddsAndRemovesPoints() {
        UiDriver driver;
        driver.replaceRules("curve c = (0, 0), (2, 2)\naxiom: F(c(1))");
        auto& plot = driver.find<ui::CurveEditor>("cCurve");
        const auto at = [&](double x, double y) {
            return plot.mapTo(&driver.window, plot.mapFromCurve({x, y}).toPoint());
        };
        driver.drag(at(1, 0.5), at(1, 2));
        QCOMPARE(driver.editor().text(0).count('('), 3);
        SWARD_NEAR(heightOfPlant(driver), 2, 0.05);
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.editor().text(0), "curve c = (0, 0), (2, 2)\n");
        driver.press(at(0, 0), Qt::RightButton);
        driver.release();
        QCOMPARE(driver.editor().text(0), "curve c = (2, 2)\n");
    }

    void swatchRewritesMaterialColour() {
        UiDriver driver;
        driver.replaceRules("material bark = (color: \"#111\")\naxiom: F");
        driver.expectDialog([](QWidget& dialog) {
            auto& colours = dynamic_cast<QColorDialog&>(dialog);
            colours.setCurrentColor(Qt::blue);
            colours.setCurrentColor(Qt::red);
            colours.accept();
        });
        driver.click(driver.centreOf(driver.find("barkSwatch")));
        QCOMPARE(driver.editor().text(0), "material bark = (color: \"#ff0000\")\n");
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.editor().text(0), "material bark = (color: \"#111\")\n");
    }

    void aSpeciesIsMadeFromATemplateWithItsControls() {
        UiDriver driver;
        driver.expectChoice("Flowering herb");
        driver.trigger("new-species");
        driver.waitForGrowth();
        const std::string original = driver.rules();
        const auto has = [&](const char* text) { return driver.rules().find(text) != std::string::npos; };
        QVERIFY(has("param height = 0.6 "));

        QVERIFY(!driver.window.findChild<QWidget*>("cluster")->isVisible());
        driver.find<QToolButton>("FlowersGroup").click();
        QCoreApplication::processEvents();
        Q_EMIT driver.find<QComboBox>("cluster").activated(1);
        driver.find<QCheckBox>("flowering").click();
        QVERIFY(has("param cluster = spike [") && has("param flowering = off "));
        driver.window.findChild<QAction*>("floweringReset")->trigger();
        QVERIFY(has("param cluster = spike [") && has("param flowering = on "));

        driver.find<QToolButton>("heightLock").click();
        driver.find<QToolButton>("randomise").click();
        QVERIFY(has("param height = 0.6 ") && driver.rules() != original);
        for (int round = 0; round < 8; ++round)
            driver.find<QToolButton>("randomise").click();
        QVERIFY(has(original.substr(original.find("param detail = "), 20).c_str()));
        driver.find<QToolButton>("resetParams").click();
        QCOMPARE(driver.rules(), original);

        QMenu& presets = *driver.find<QToolButton>("presets").menu();
        Q_EMIT presets.aboutToShow();
        for (QAction* preset : presets.actions())
            if (preset->text() == "Poppy")
                preset->trigger();
        QVERIFY(driver.rules().starts_with("# Common poppies") && has("param petals = 4 ") &&
                has("param height = 0.6 "));
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.rules(), original);
    }

    void aReopenedGroupHasRoomForItsRowsAndClampsTypedNumbers() {
        UiDriver driver;
        driver.expectChoice("Flowering herb");
        driver.trigger("new-species");
        for (const char* group : {"Flowers", "Plant", "Leaves", "Leaves", "Plant"}) {
            driver.centreOf(driver.window);
            driver.find<QToolButton>(QString(group) + "Group").click();
        }
        const QWidget& height = driver.find("heightSlider");
        QVERIFY(driver.centreOf(driver.find("stemsSlider")).y() > driver.centreOf(height).y() + height.height() / 2);

        driver.trigger("layout-paint");
        driver.workspace.document.select({ui::Selection::Wind});
        driver.fillField("gustiness", "70\n");
        QCOMPARE(driver.project().wind.gustiness, propertyOf<Wind>("gustiness").info.range.max);
    }

    void aVariationIsPickedFromAGrid() {
        UiDriver driver;
        driver.replaceRules("param tall = 2.0 [1 .. 300]\naxiom: F(tall)");
        QString caption;
        driver.expectDialog([&](QWidget& dialog) {
            auto* grid = dialog.findChild<QListWidget*>("variations");
            QTRY_VERIFY_WITH_TIMEOUT(grid->item(5)->text().endsWith(" m"), 60'000);
            caption = grid->item(5)->text();
            grid->setCurrentRow(5);
            dialog.findChild<QPushButton*>("use")->click();
        });
        driver.find<QToolButton>("vary").click();
        SWARD_NEAR(heightOfPlant(driver) / caption.chopped(2).toDouble(), 1, 0.01);
    }

    void altDraggingScrubsANumber() {
        UiDriver driver;
        driver.replaceRules("axiom: F(1.5)");
        const QPoint number = driver.posOfText("1.5");
        driver.press(number, Qt::LeftButton, Qt::AltModifier);
        driver.moveTo(number + QPoint(30, 0));
        QCOMPARE(driver.rules(), "axiom: F(2.0)");
        SWARD_NEAR(heightOfPlant(driver), 2, 1e-3);
        driver.moveTo(number - QPoint(12, 0));
        driver.release();
        QCOMPARE(driver.rules(), "axiom: F(1.3)");
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.rules(), "axiom: F(1.5)");
    }
};

SWARD_SUITE(ParametersTest)

} // namespace sward::test

#include "parameters_test.moc"

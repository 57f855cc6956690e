#include "core/project_io/project_file.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/suite.h"
#include "tests/ui/ui_driver.h"
#include "ui/panes/viewport/play_view.h"

#include <QLabel>
#include <QPushButton>
#include <QSlider>

namespace sward::test {

class PlayModeTest : public QObject {
    Q_OBJECT

    /// Opens the example chilli, and pauses it with ripe pods.
    static void growChilli(UiDriver& driver) {
        driver.workspace.document.open(loadProject("runtime/examples/chilli.sward.json").value.value(), "", "Chilli");
        driver.waitForGrowth();
        driver.pressKeys("F5");
        driver.pressKeys("Space");
        QVERIFY(!driver.workspace.playSession.isRunning());
        advance(driver, 20);
    }

    static void advance(UiDriver& driver, double seconds) {
        driver.workspace.playSession.act([=](runtime::LivePlant& plant) {
            plant.advance(seconds);
            plant.currentView();
            return "";
        });
    }

    static std::vector<runtime::Part> podsOf(UiDriver& driver) {
        advance(driver, 0);
        const runtime::MeshStream::View& shown = driver.workspace.playSession.plant()->lastView();
        return shown.mesh->listOrgans("pod", shown.fraction);
    }

    static void clickAt(UiDriver& driver, glm::vec3 point) {
        const auto& view = driver.find<ui::PlayView>("playView");
        const glm::vec2 pixel = view.view().pixelOf(point);
        driver.click(view.mapTo(&driver.window, QPointF(pixel.x, pixel.y).toPoint()));
    }

private Q_SLOTS:
    void theStatusShowsTheWaterOfADrought() {
        UiDriver driver;
        driver.replaceRules("steps: 3\naxiom: A\nA -> F A");
        driver.trigger("add-drought");
        driver.waitForGrowth();
        const double drought = driver.workspace.schedule().entries().back().start;
        driver.pressKeys("F5");
        driver.pressKeys("Space");
        const QLabel& status = driver.find<QLabel>("playStatus");
        QVERIFY(!status.text().contains("water"));
        advance(driver, drought + 0.5 - driver.workspace.playSession.plant()->life().time());
        QVERIFY2(status.text().contains("limit water to 0%"), qPrintable(status.text()));
    }

    void theClosedViewFreesItsMeshesAndDrawsAgain() {
        UiDriver driver;
        growChilli(driver);
        auto& view = driver.find<ui::PlayView>("playView");
        const auto colourCount = [&] {
            const QImage image = view.grabFramebuffer().scaled(32, 32);
            QSet<QRgb> colours;
            for (int index = 0; index < 32 * 32; ++index)
                colours << image.pixel(index % 32, index / 32);
            return colours.size();
        };
        QTRY_VERIFY_WITH_TIMEOUT(colourCount() > 20, 60'000);
        const std::weak_ptr<const PlantMesh> mesh = driver.workspace.playSession.plant()->lastView().mesh->plantMesh;
        driver.pressKeys("F5");
        driver.waitUntilIdle();
        QVERIFY(!view.renderer() && mesh.expired());
        driver.pressKeys("F5");
        QTRY_VERIFY_WITH_TIMEOUT(view.renderer() && colourCount() > 20, 60'000);
    }

    void aKeptRunReplacesOnlyTheEarlierRun() {
        UiDriver driver;
        growChilli(driver);
        const Cut pruned{.age = 3, .time = 4, .key = 1};
        driver.workspace.document.edit("Prune", [&](Project& project) {
            project.plants[0].cuts = {pruned};
            project.plants[0].maturity = 0.8;
        });
        driver.click(driver.centreOf(driver.find("playRestart")));
        advance(driver, 20);
        driver.workspace.playSession.act([pod = podsOf(driver).at(0)](runtime::LivePlant& plant) {
            plant.pick(pod.id);
            return "";
        });
        for (int run = 0; run < 2; ++run) {
            driver.workspace.playSession.keepRun();
            const std::vector<Cut>& cuts = driver.project().plants[0].cuts;
            QVERIFY(cuts.size() == 2 && cuts[0] == pruned && cuts[1].played);
            QCOMPARE(driver.project().plants[0].maturity, 1);
            driver.pressKeys("F5");
        }
    }

    void aRunIsPlayedKeptAndUndone() {
        UiDriver driver;
        growChilli(driver);
        const ui::PlaySession& session = driver.workspace.playSession;
        const std::vector<runtime::Part> pods = podsOf(driver);
        QVERIFY(driver.find<QLabel>("playStatus").text().contains(QString("%1 × pod").arg(pods.size())));
        // Leaves hide some of them.
        for (auto pod = pods.begin(); pod != pods.end() && podsOf(driver).size() == pods.size(); ++pod)
            clickAt(driver, pod->position);
        QCOMPARE(podsOf(driver).size(), pods.size() - 1);

        driver.click(driver.centreOf(driver.find("playSignal")));
        advance(driver, 1);
        QVERIFY(podsOf(driver).empty());
        driver.find<QSlider>("play-water").setValue(5);
        driver.click(driver.centreOf(driver.find("playCut")));
        const double length = lengthOf(session.plant()->segments());
        const StemSegment stem = session.plant()->segments().at(2);
        clickAt(driver, (stem.from + stem.to) / 2.0F);
        QVERIFY(lengthOf(session.plant()->segments()) < length / 2);
        advance(driver, 5);

        const double played = lengthOf(session.plant()->segments());
        const double time = session.plant()->life().time();
        driver.click(driver.centreOf(driver.find("playKeep")));
        QVERIFY(!session.plant() && driver.viewport().isVisible());
        SWARD_NEAR(driver.workspace.playhead.time(), time, 1e-9);
        PlantModel kept = plantModelIn(driver.project(), 0);
        SWARD_NEAR(lengthOf(segmentsAt(kept, time)), played, 1e-5);
        driver.waitForGrowth();
        driver.pressKeys("Ctrl+Z");
        QVERIFY(driver.project().plants[0].events.empty() && driver.project().plants[0].cuts.empty());
    }

    void aRunGoesOnAfterLeavingPlayModeAndTheTimelineFollowsIt() {
        UiDriver driver;
        growChilli(driver);
        const ui::PlaySession& session = driver.workspace.playSession;
        driver.click(driver.centreOf(driver.find("playSignal")));
        advance(driver, 100);
        const std::string save = session.plant()->save();
        const double time = session.plant()->life().time();
        QVERIFY(driver.find<QLabel>("clock").text().startsWith(QString("%1 s").arg(time, 5, 'f', 2)));
        const auto isOnRuler = [&] {
            return driver.posOfTime(time).x() < driver.posOfTime(0).x() + driver.find("ruler").width();
        };
        QVERIFY(isOnRuler());

        driver.pressKeys("F5");
        QVERIFY(!session.plant() && !isOnRuler());
        driver.trigger("play-mode");
        QVERIFY(session.plant()->life().time() >= time);
        QCOMPARE(session.plant()->life().events().timed, runtime::decodeSaveFile(save).events.timed);
        driver.click(driver.centreOf(driver.find("playRestart")));
        QVERIFY(session.plant()->life().time() < time);
    }

    void anEditOfTheRulesReplaysTheRun() {
        UiDriver driver;
        growChilli(driver);
        const ui::PlaySession& session = driver.workspace.playSession;
        const double length = lengthOf(session.plant()->segments());
        std::string rules = driver.rules();
        driver.workspace.setRules("Edit", rules.replace(rules.find("0.085"), 5, "0.17"));
        QTRY_VERIFY(lengthOf(session.plant()->segments()) > 1.3 * length);
        QVERIFY(session.plant()->life().time() >= 20);
        driver.workspace.document.edit("Edit",
                                       [](Project& project) { project.species[0].stages.nodes[1].threshold = 99; });
        QTRY_COMPARE(session.plant()->life().time(), 0);
    }
};

SWARD_SUITE(PlayModeTest)

} // namespace sward::test

#include "play_mode_test.moc"

#include "core/edit/project_edits.h"
#include "core/files/image/png.h"
#include "core/project_io/project_file.h"
#include "tests/support/plant_fixtures.h"
#include "tests/ui/ui_driver.h"
#include "ui/panes/viewport/overlays.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QTabletEvent>
#include <QTreeWidget>

namespace sward::test {
namespace {

const std::string ladder = "steps: 5\nthickness: pipe\nparam n = 1\naxiom: A\nA -> F(0.5) F(0.5) Side A\n"
                           "decompose Side : n > 0 -> [+(80) B]\nB -> F(0.5) [~leaf(2)] B\n";

/// One plant at the origin, seen from +Z, in the layout for shaping.
struct ShapingDriver : UiDriver {
    ShapingDriver(const std::string& rules, double size) {
        workspace.document.open({.terrain = {.size = {60, 60}},
                                 .species = {{.id = 1, .name = "Tree", .rules = rules}},
                                 .plants = {{.species = 1, .id = 1}}},
                                {}, "Untitled");
        trigger("layout-shape");
        waitForGrowth();
        centreOf(viewport());
        viewport().setCamera({.eye = {0, 0.6 * size, 2.2 * size}, .target = {0, 0.45 * size, 0}});
    }

    const HandEdits& edits(std::size_t plant = 0) const { return *project().plants.at(plant).edits; }
    void useTool(const char* id) { click(posOfButton(id)); }

    /// Rests the pointer there until the tool knows the plant's branches.
    void hover(glm::vec3 point) {
        waitForGrowth();
        moveTo(posOf(point));
        if (!QTest::qWaitFor([this] { return workspace.branches.target().has_value(); }, 60'000))
            throw Error("the branches are not found");
        moveTo(posOf(point) + QPoint(0, 1));
    }

    void stroke(const std::vector<glm::vec3>& points, Qt::KeyboardModifiers modifiers = {}) {
        press(posOf(points[0]), Qt::LeftButton, modifiers);
        for (const glm::vec3 point : points)
            moveTo(posOf(point));
        release();
        waitForGrowth();
    }

    Bounds shownBounds(std::size_t plant = 0) const {
        return boundsOf(workspace.live.scene().findPlants({plant}).at(0)->posed.vertices());
    }

    void dragHandle(std::size_t index, glm::vec3 by) {
        const glm::vec3 from = ui::makeSelectionSpaceHandles(workspace, viewport().view()).at(index).position;
        drag(posOf(from), posOf(from + by));
        waitForGrowth();
    }

    /// Column 1 has the eye, and 2 the lock.
    void clickSwitch(const QString& row, int column) {
        auto& tree = find<QTreeWidget>("outline");
        QTreeWidgetItem* item = tree.findItems(row, Qt::MatchRecursive).at(0);
        tree.scrollToItem(item);
        click(tree.viewport()->mapTo(
            &window, QPoint(tree.columnViewportPosition(column) + 12, tree.visualItemRect(item).center().y())));
        QCoreApplication::processEvents();
    }
};

} // namespace

class ShapingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aHeroTreeIsMadeWithTheMouse() {
        ShapingDriver driver(libraryRules("game-oak"), 14);
        const Bounds natural = driver.shownBounds();
        driver.useTool("bend");
        driver.hover({0, 2.6, 0});
        QVERIFY(driver.workspace.branches.highlight());
        driver.press(driver.posOf({0, 2.6, 0}));
        driver.moveTo(driver.posOf({0.5, 2.5, 0}));
        // It shows before anything has regrown.
        const float previewed = driver.shownBounds().max.x;
        QVERIFY(driver.edits().empty() && previewed > natural.max.x + 0.5F);
        driver.release();
        driver.waitForGrowth();
        SWARD_NEAR(driver.shownBounds().max.x, previewed, 0.1);

        driver.useTool("sketch-crown");
        driver.stroke({{-5, 7, 0}, {-4, 9.5, 0}, {2, 10, 0}, {8, 9.5, 0}, {9, 7, 0}, {2, 6.5, 0}});
        QVERIFY(driver.edits().crown->shape == Crown::Outline);
        SWARD_NEAR(driver.shownBounds().max.y, 10, 0.8);

        driver.useTool("draw-limb");
        driver.hover({0.2, 1.8, 0});
        driver.stroke({{0.2, 1.8, 0}, {-3, 2.8, 0}, {-6, 2.4, 0}, {-9, 3, 0}});
        QVERIFY(!driver.edits().limbs.at(0).fromGround && driver.shownBounds().min.x < -9);
        driver.hover({0, 0.3, 0});
        driver.stroke({{0, 0.3, 0}, {1, 0, 1}, {2.5, 0, 1.2}, {3.5, 0, 3}}, Qt::ShiftModifier);
        const Limb& root = driver.edits().limbs.at(1);
        QVERIFY(root.shoots == 0 && std::abs(root.points.back().y) < 0.01);

        const std::string path = driver.folder.filePath("hero.sward.json").toStdString();
        QVERIFY(saveProject(driver.project(), path));
        QVERIFY(loadProject(path).value.value().plants == driver.project().plants);
        for (int edit = 0; edit < 4; ++edit)
            driver.click(driver.posOfButton("undo"));
        driver.waitForGrowth();
        QVERIFY(driver.edits().empty() && driver.shownBounds().max == natural.max);
    }

    void theEditsOfAHugePlantStayWithinTheLimits() {
        UiDriver driver;
        driver.workspace.setRules("Edit", "axiom: F(1e5) [+(90) F(1e5)]");
        driver.waitForGrowth();
        driver.trigger("add-attractor");
        const Force& force = driver.project().plants[0].edits->forces.at(0);
        QCOMPARE(std::pair(force.position.y, force.radius), std::pair(1e4, 1e4));
    }

    void aCurvedHedgeAndAFigureAreMadeWithTheMouse() {
        ShapingDriver driver(libraryRules("box"), 3);
        driver.drop(QFileInfo("samples/garden/rabbit.obj").absoluteFilePath(), driver.posOf({0, 0.4, 0}));
        QTRY_VERIFY(driver.edits().crown);
        driver.waitForGrowth();
        SWARD_NEAR(driver.shownBounds().max.y, 1.6, 0.1);

        driver.viewport().setCamera({.eye = {0, 8, 6}, .target = {0, 0, 0}});
        driver.useTool("hedge");
        for (const glm::vec3 point : {glm::vec3(-3, 0, 0), glm::vec3(-1, 0, -2)})
            driver.click(driver.posOf(point));
        driver.moveTo(driver.posOf({2, 0, -2}));
        QTest::mouseDClick(driver.window.windowHandle(), Qt::LeftButton, {}, driver.posOf({2, 0, -2}));
        driver.waitForGrowth();
        QCOMPARE(driver.edits(1).crown->points.size(), 3U);
        SWARD_NEAR(driver.shownBounds(1).max.y, 1.4, 0.12);
        SWARD_NEAR(driver.shownBounds(1).max.x, 5.4, 0.2);
        driver.dragHandle(2, {1, 0, 0});
        SWARD_NEAR(driver.shownBounds(1).max.x, 6.4, 0.2);
    }

    void aDrawnLimbIsCarriedBentEditedAndPruned() {
        ShapingDriver driver(ladder, 6);
        driver.useTool("draw-limb");
        driver.hover({0, 3.5, 0});
        driver.stroke({{0, 3.5, 0}, {2, 3.7, 0}, {4, 3.5, 0}});
        driver.useTool("bend");
        driver.hover({0, 2.5, 0});
        driver.stroke({{0, 2.5, 0}, {-0.5, 2.45, 0}});
        const auto limbTip = [&] {
            driver.useTool("move");
            driver.click(driver.posOfRow("Limb"));
            const auto isFitted = [&] {
                const std::span fits = driver.workspace.branches.limbFitsOf(0);
                return !fits.empty() && fits[0].drawn == driver.edits().limbs[0];
            };
            driver.useTool("bend");
            driver.hover({0, 0.3, 0});
            driver.useTool("move");
            if (!QTest::qWaitFor(isFitted, 60'000))
                throw Error("the limb is not fitted");
            return ui::makeSelectionSpaceHandles(driver.workspace, driver.viewport().view()).back().position;
        };
        const glm::vec3 raised = limbTip();
        QVERIFY(raised.y > 4.5F);

        driver.useTool("bend");
        driver.hover(raised);
        driver.stroke({raised, {3, 3, 0}});
        QCOMPARE(driver.edits().bends.size(), 2U);
        const glm::vec3 lowered = limbTip();
        QVERIFY(lowered.y < 3.8F);

        driver.dragHandle(driver.edits().limbs[0].points.size() - 1, {1, 0, 0});
        QVERIFY(limbTip().x > lowered.x + 0.6F && driver.shownBounds().max.x > 3.5F);

        driver.useTool("prune");
        driver.hover({0, 0.3, 0});
        driver.stroke({{0.4, 6, 0}, {0.4, 2, 0}});
        QTRY_VERIFY(!driver.project().plants[0].cuts.empty());
        // The stub keeps its side shoots, which are up to 2 m long.
        QTRY_VERIFY(driver.shownBounds().max.x < 0.4F + 2);
        QVERIFY(driver.shownBounds().max.y > 4);
    }

    void limbsAreTwistedThickenedAndPulled() {
        ShapingDriver driver(ladder, 6);
        const Bounds natural = driver.shownBounds();
        driver.useTool("twist");
        driver.hover({0, 0.8, 0});
        driver.drag(driver.posOf({0, 0.8, 0}), driver.posOf({0, 0.8, 0}) + QPoint(180, 0));
        driver.waitForGrowth();
        SWARD_NEAR(driver.shownBounds().max.x, -natural.min.x, 0.05);
        driver.click(driver.posOfButton("undo"));

        driver.useTool("thicken");
        driver.hover({0, 0.8, 0});
        driver.drag(driver.posOf({0, 0.8, 0}), driver.posOf({0, 0.8, 0}) + QPoint(120, 0));
        driver.waitForGrowth();
        SWARD_NEAR(driver.shownBounds().max.x / natural.max.x, 2, 0.1);
        driver.click(driver.posOfButton("undo"));

        driver.trigger("add-prevailing-wind");
        driver.waitForGrowth();
        QVERIFY(driver.shownBounds().max.x > natural.max.x + 0.5F);
        driver.click(driver.posOfButton("undo"));
        driver.trigger("add-attractor");
        driver.waitForGrowth();
        const float toward = driver.shownBounds().max.z;
        driver.dragHandle(0, {-6, 0, 0});
        QVERIFY(driver.edits().forces.at(0).position.x < 0 && driver.shownBounds().max.x < 0.3F && toward < 1);
    }

    void aPenDrawsARootOverARock() {
        ShapingDriver driver(ladder, 6);
        driver.workspace.document.edit("Rock", [](Project& project) {
            project.obstacles.push_back({.position = {1.5, 0}, .size = {1, 0.5, 2}});
        });
        driver.viewport().setCamera({.eye = {1.5, 6, 5}, .target = {1.5, 0, 0}});
        driver.useTool("draw-limb");
        driver.hover({0, 0.1, 0});
        const QPointingDevice pen("pen", 1, QInputDevice::DeviceType::Stylus, QPointingDevice::PointerType::Pen,
                                  QInputDevice::Capability::Pressure, 1, 3);
        const auto touch = [&](QEvent::Type type, glm::vec3 point) {
            const QPointF pos = driver.viewport().mapFrom(&driver.window, driver.posOf(point));
            QTabletEvent event(type, &pen, pos, pos, 0.7, 0, 0, 0, 0, 0, Qt::ShiftModifier,
                               type == QEvent::TabletMove ? Qt::NoButton : Qt::LeftButton,
                               type == QEvent::TabletRelease ? Qt::NoButton : Qt::LeftButton);
            QApplication::sendEvent(&driver.viewport(), &event);
        };
        touch(QEvent::TabletPress, {0, 0.1, 0});
        for (int step = 1; step <= 30; ++step)
            touch(QEvent::TabletMove, {0.1 * step, 0, 0});
        touch(QEvent::TabletRelease, {3, 0, 0});
        const Limb& root = driver.edits().limbs.at(0);
        QVERIFY(root.shoots == 0 && !root.followsHost && std::abs(root.points.back().y) < 0.01);
        SWARD_NEAR(std::ranges::max(root.points, {}, [](glm::dvec3 point) { return point.y; }).y, 0.5, 0.02);
    }

    void aHedgeChangesItsSpecies() {
        ShapingDriver driver(ladder, 6);
        driver.workspace.document.edit("Hedge", [](Project& project) {
            project.species.push_back({.id = 2, .name = "Box", .rules = libraryRules("box")});
            project.plants[0].edits.edit().crown = Crown{.shape = Crown::Hedge, .points = {{0, 0, 0}, {2, 0, 0}}};
        });
        driver.workspace.document.selectPlants({0});
        driver.raisePane("properties");
        QTest::keyClick(&driver.find<QComboBox>("species"), Qt::Key_Down);
        QVERIFY(driver.project().plants[0].species == 2 && driver.edits().crown);
    }

    void theShapingLayoutShowsOnlyWhatItsToolUses() {
        UiDriver driver;
        driver.trigger("paint");
        driver.trigger("layout-shape");
        QCOMPARE(driver.workspace.toolbox.toolId(), "move");
        const auto* layers = driver.window.findChild<QComboBox*>("paintedLayer");
        QTRY_VERIFY(!layers->isVisible());
        driver.trigger("paint");
        QTRY_VERIFY(layers->isVisible());
    }

    void aCrownHasAGizmoAndABrush() {
        ShapingDriver driver(ladder, 6);
        driver.trigger("crown-box");
        const Crown before = *driver.edits().crown;
        driver.dragHandle(1, {1, 0.5, 0});
        SWARD_NEAR(driver.edits().crown->centre.x, before.centre.x + 1, 0.1);
        QCOMPARE(driver.edits().crown->centre.y, before.centre.y);
        driver.dragHandle(6, {0, 1, 0});
        SWARD_NEAR(driver.edits().crown->size.y, before.size.y + 1, 0.05);
        SWARD_NEAR(driver.edits().crown->centre.y, before.centre.y + 0.5, 0.05);

        driver.useTool("crown-brush");
        driver.stroke({{3, 3, 0}, {4, 3, 0}});
        QVERIFY(driver.shownBounds().max.x > 3.5F);
        driver.useTool("thin-leaves");
        driver.stroke({{0, 3, 0}, {1, 3, 0}});
        QVERIFY(driver.edits().strokes.at(1).kind == CrownStroke::ThinLeaves);
    }

    void editsAreListedSwitchedOffLostAndDeleted() {
        ShapingDriver driver(ladder, 6);
        const Bounds natural = driver.shownBounds();
        driver.useTool("lengthen");
        driver.hover({-1.4, 1.25, 0});
        driver.stroke({{-1.4, 1.25, 0}, {-2.8, 1.5, 0}});
        SWARD_NEAR(driver.edits().bends.at(0).length, 2, 0.1);
        QVERIFY(driver.shownBounds().min.x < natural.min.x - 1);

        driver.clickSwitch("Length", 1);
        driver.waitForGrowth();
        QCOMPARE(driver.shownBounds().min.x, natural.min.x);
        driver.workspace.setRules("Edit", std::string(ladder).replace(ladder.find("n = 1"), 5, "n = 0"));
        const auto& tree = driver.find<QTreeWidget>("outline");
        QTRY_COMPARE(tree.findItems("Length (branch lost)", Qt::MatchRecursive).size(), 1);
        driver.click(driver.posOfButton("delete"));
        QVERIFY(driver.edits().empty() && driver.project().plants.size() == 1);
    }

    void aSwipePreviewsAndCutsSeveralBranches() {
        ShapingDriver driver(ladder, 6);
        driver.useTool("prune");
        driver.hover({-0.7, 1.12, 0});
        const auto lit = [&] {
            return std::ranges::count(driver.workspace.branches.highlight()->joints, Highlight::Highlighted);
        };
        QVERIFY(driver.workspace.branches.highlight());
        const std::ptrdiff_t one = lit();
        driver.press(driver.posOf({-0.7, 0.6, 0}));
        driver.moveTo(driver.posOf({-0.7, 2.6, 0}));
        QVERIFY(lit() > one);
        driver.release();
        QTRY_COMPARE(driver.project().plants[0].cuts.size(), 2U);
        driver.click(driver.posOfButton("undo"));
        QVERIFY(driver.project().plants[0].cuts.empty());
    }

    void aPlantIsPrunedAfterAMorph() {
        ShapingDriver driver("axiom: F", 6);
        driver.workspace.document.edit("Morph", [](Project& project) {
            project.species.push_back({.id = 2, .name = "Other", .rules = ladder});
            project.species[0].stages = graphOf({{.steps = 1}, {.kind = StageKind::Morph, .species = 2}, {.steps = 0}});
        });
        QTRY_VERIFY(driver.shownBounds().max.y > 4);
        driver.useTool("prune");
        driver.hover({0, 2.7, 0});
        driver.click(driver.posOf({0, 2.7, 0}));
        QTRY_COMPARE(driver.project().plants[0].cuts.size(), 1U);
        driver.waitForGrowth();
        QVERIFY(driver.shownBounds().max.y < 3);
    }

    void plantsAreTiltedSunkCopiedAndRerolled() {
        ShapingDriver driver(ladder, 6);
        driver.useTool("move");
        driver.click(driver.posOf({0, 4.5, 0}));
        const float height = ui::makeSelectionSpaceHandles(driver.workspace, driver.viewport().view())[0].position.y;
        driver.dragHandle(0, {height, 0, 0});
        SWARD_NEAR(driver.project().plants[0].tilt.x, 45, 3);
        // The trunk is drawn along the diagonal.
        const auto isTrunkAt = [&](glm::vec3 point) {
            const glm::ivec2 pixel = driver.viewport().view().pixelOf(point);
            const QColor colour = driver.viewport().grabFramebuffer().pixelColor(pixel.x, pixel.y);
            return colour.red() > colour.blue();
        };
        const glm::mat4 transform = driver.workspace.live.scene().plants[0].transform;
        QVERIFY(transform[1].x > 0.6F);
        driver.workspace.setRules("Edit", "steps: 0\naxiom: !(0.5) F(8)");
        driver.waitForGrowth();
        QVERIFY(isTrunkAt(transform * glm::vec4(0, 7, 0, 1)) && !isTrunkAt({0, 4.5, 0}));
        driver.workspace.document.undo();
        driver.dragHandle(1, {0, -0.5, 0});
        SWARD_NEAR(driver.workspace.live.scene().plants[0].transform[3].y, -0.5, 0.05);

        driver.pressKeys("Q");
        const Plant copied = driver.project().plants[0];
        QVERIFY(copied.seed != Plant::useRuleSeed);
        driver.pressKeys("Ctrl+C");
        driver.workspace.document.open({}, {}, "Other");
        driver.pressKeys("Ctrl+V");
        QVERIFY(driver.project().plants.at(0).tilt == copied.tilt && driver.project().species.at(0).rules == ladder);
    }

    void aPastedPlantKeepsItsShape() {
        ShapingDriver driver(ladder, 6);
        ui::Document& document = driver.workspace.document;
        document.edit("Morph", [](Project& project) {
            const int later =
                addUnplacedSpecies(project, {.name = "Later", .rules = "axiom: FF", .stages = graphOf({{.steps = 2}})});
            project.species[0].stages = graphOf({{.steps = 1}, {.kind = StageKind::Morph, .species = later}});
        });
        document.selectPlants({0});
        driver.trigger("copy");
        const Species copied = driver.project().species[0];
        driver.workspace.setRules("Edit", "axiom: FFF");
        driver.trigger("paste");
        QCOMPARE(driver.project().plants.at(1).species, copied.id);

        document.open({.species = {{.id = copied.id, .name = copied.name, .rules = "axiom: FF"}}}, {}, "Other");
        driver.trigger("paste");
        driver.trigger("paste");
        const Project& other = driver.project();
        QCOMPARE(other.species.size(), 3U);
        const Species& pasted = *other.findSpecies(other.plants.at(1).species);
        QCOMPARE(pasted.rules, copied.rules);
        QCOMPARE(other.findMorphTarget(pasted.stages.nodes.back())->name, "Later");
    }

    void theOutlinerSelectsRenamesSearchesHidesAndLocks() {
        ShapingDriver driver(ladder, 6);
        driver.trigger("layout-paint");
        driver.workspace.document.selectPlants({0});
        driver.trigger("duplicate");
        driver.waitForGrowth();
        driver.click(driver.posOfRow("Tree 2"));
        driver.pressKeys("F2");
        driver.type("Hero\n");
        QTRY_COMPARE(driver.project().plants[1].name, "Hero");
        driver.press(driver.posOfRow("Tree 1"), Qt::LeftButton, Qt::ControlModifier);
        driver.release();
        QCOMPARE(driver.workspace.document.selectedPlants().size(), 2U);

        const auto shown = [&] { return driver.workspace.live.scene().plants.size(); };
        driver.clickSwitch("Hero", 1);
        QVERIFY(driver.project().plants[1].hidden && shown() == 1);
        driver.trigger("isolate");
        QCOMPARE(driver.workspace.live.scene().plants.at(0).index, 1U);
        driver.trigger("isolate");
        driver.clickSwitch("Tree", 2);
        driver.useTool("move");
        driver.click(driver.posOf({0, 4.5, 0}));
        QVERIFY(driver.workspace.document.selectedPlants().empty() && !driver.action("delete").isEnabled());

        driver.find<QLineEdit>("outlineSearch").setText("her");
        const auto isListed = [&](const char* row) {
            return !driver.find<QTreeWidget>("outline").findItems(row, Qt::MatchRecursive).at(0)->isHidden();
        };
        QVERIFY(isListed("Hero") && isListed("Tree") && !isListed("Tree 1") && !isListed("Wind"));
    }

    void aReferencePictureShowsBehindThePlant() {
        ShapingDriver driver("steps: 0\naxiom: !(0.6) F(5)", 6);
        driver.expectFileDialog(
            driver.writeTempFile("sketch.png", orThrow(encodePng(Image(4, 4, {255, 0, 255, 255})))));
        driver.trigger("reference-picture");
        const auto isMagenta = [&](glm::vec3 point) {
            const glm::ivec2 pixel = driver.viewport().view().pixelOf(point);
            const QColor colour = driver.viewport().grabFramebuffer().pixelColor(pixel.x, pixel.y);
            return colour.red() > colour.green() + 50 && colour.blue() > colour.green() + 50;
        };
        QVERIFY(isMagenta({1.5, 3, 0}) && isMagenta({1.5, 0.5, 0}) && !isMagenta({0.15, 3, 0}) &&
                !isMagenta({3.5, 3, 0}));
    }
};

SWARD_SUITE(ShapingTest)

} // namespace sward::test

#include "shaping_test.moc"

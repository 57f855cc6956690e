#include "core/project_io/project_json.h"
#include "tests/ui/ui_driver.h"

#include <QComboBox>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

namespace sward::test {
namespace {

QJsonDocument jsonOfGlb(const QString& path) {
    QFile file(path);
    file.open(QFile::ReadOnly);
    const QByteArray header = file.read(20);
    return header.startsWith("glTF")
               ? QJsonDocument::fromJson(file.read(qFromLittleEndian<quint32>(header.data() + 12)))
               : QJsonDocument();
}

float shownHeight(const UiDriver& driver) {
    const auto& [mesh, progress] = driver.workspace.live.scene().plants.at(0).posed;
    return boundsOf(mesh->posedVertices(mesh->keyframeAt(progress))).max.y;
}

} // namespace

class EndToEndTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void paintsWritesGrowsSavesAndExports() {
        UiDriver driver;

        driver.trigger("high-quality"); // The editor's default, which the other tests turn down.
        const Project fresh = driver.project();
        const Camera camera{.eye = {0, 5, 9}, .target = {0, 1, 0}};
        driver.viewport().setCamera(camera);

        // Paint a stroke. The grass appears before the button is released.
        QVERIFY(!driver.showsGrassAt({-2, 0, 2}));
        driver.press(driver.posOf({-3, 0, 2}));
        driver.moveTo(driver.posOf({-1, 0, 2}));
        QVERIFY(driver.showsGrassAt({-2, 0, 2}));
        driver.release();
        QVERIFY(!driver.showsGrassAt({2, 0, 2}));
        QVERIFY(driver.window.isWindowModified());
        const Project painted = driver.project();

        // Type a rule. Unlike `replaceRules`, this repaints after every key.
        driver.click(driver.centreOf(driver.editor()));
        driver.pressKeys("Ctrl+A");
        driver.type("steps: 2\naxiom: F(0.5)\nF(l) -> F(2*l)");
        driver.waitForGrowth();
        QCOMPARE(driver.project().species[0].rules, "steps: 2\naxiom: F(0.5)\nF(l) -> F(2*l)");
        SWARD_NEAR(shownHeight(driver), 2, 0.05);
        QCOMPARE(driver.workspace.playhead.duration(), 3);
        const Project typed = driver.project();

        // Add a stage.
        driver.click(driver.posOfButton("add-stage"));
        driver.waitForGrowth();
        QCOMPARE(driver.project().species[0].stages.activePath().size(), 3);
        QCOMPARE(driver.workspace.playhead.duration(), 4);
        SWARD_NEAR(shownHeight(driver), 4, 0.05);
        const Project staged = driver.project();

        // Scrub to age 1.5, halfway from 1 m to 2 m.
        const QImage grown = driver.viewport().grabFramebuffer();
        driver.drag(driver.posOfTime(0.5), driver.posOfTime(2.5));
        driver.waitForGrowth();
        SWARD_NEAR(driver.workspace.playhead.time(), 2.5, 0.02);
        SWARD_NEAR(shownHeight(driver), 1.5, 0.05);
        QVERIFY(driver.viewport().grabFramebuffer() != grown);

        // Undo everything with focus in the rule editor, then redo it.
        driver.click(driver.centreOf(driver.editor()));
        driver.pressKeys("Ctrl+Z");
        QVERIFY(driver.project() == typed);
        for (int presses = 0; presses < 40 && driver.project() != painted; ++presses)
            driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.editor().rules(), fresh.species[0].rules);
        QVERIFY(driver.showsGrassAt({-2, 0, 2}));
        driver.pressKeys("Ctrl+Z");
        QVERIFY(driver.project() == fresh);
        QVERIFY(!driver.showsGrassAt({-2, 0, 2}));
        QVERIFY(!driver.window.isWindowModified());
        while (driver.workspace.document.history().redoLabel())
            driver.pressKeys("Ctrl+Shift+Z");
        QVERIFY(driver.project() == staged);
        QCOMPARE(driver.editor().rules(), staged.species[0].rules);

        // Save, start a new project, and reopen. The view is restored too, and redoing may have reframed the plant.
        driver.waitForGrowth();
        driver.viewport().setCamera(camera);
        const QString path = driver.folder.filePath("garden.sward.json");
        driver.expectFileDialog(driver.folder.filePath("garden"));
        driver.pressKeys("Ctrl+S");
        QVERIFY(QFile::exists(path));
        QVERIFY(!driver.window.isWindowModified());
        driver.expectChoice("Example rules");
        driver.pressKeys("Ctrl+N");
        QVERIFY(driver.project() == fresh);
        driver.expectFileDialog(path);
        driver.pressKeys("Ctrl+O");
        driver.waitForGrowth();
        QCOMPARE(projectToJson(driver.project()), projectToJson(staged));
        QVERIFY(driver.window.windowTitle().startsWith("garden"));
        QVERIFY(driver.showsGrassAt({-2, 0, 2}));
        SWARD_NEAR(shownHeight(driver), 4, 0.05);

        // Export the scene with its growth animation.
        const QString exported = driver.folder.filePath("garden.glb");
        driver.expectDialog([](QWidget& dialog) {
            QTest::keyClick(dialog.findChild<QComboBox*>("pose"), Qt::Key_End);
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        driver.expectFileDialog(exported);
        driver.pressKeys("Ctrl+Shift+E");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(exported), 60'000);
        const QJsonDocument gltf = jsonOfGlb(exported);
        QCOMPARE(gltf["animations"][0]["name"].toString(), "grow");
        QCOMPARE(gltf["accessors"][gltf["animations"][0]["samplers"][0]["input"].toInt()]["max"][0].toDouble(), 4);
        const QString nodes = QJsonDocument(gltf["nodes"].toArray()).toJson();
        QVERIFY(nodes.contains("Meadow"));
        QVERIFY(nodes.contains("Plant"));

        // Export again, without a dialog.
        QTRY_VERIFY(driver.action("export-again").isEnabled());
        QFile::remove(exported);
        driver.pressKeys("Ctrl+E");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(exported), 60'000);
        QCOMPARE(jsonOfGlb(exported), gltf);
    }
};

SWARD_SUITE(EndToEndTest)

} // namespace sward::test

#include "end_to_end_test.moc"

#include "core/io/project_json.h"
#include "tests/ui/user.h"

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

float shownHeight(const User& user) {
    const auto& [mesh, progress] = user.workspace.live.scene().plants.at(0).posed;
    return boundsOf(mesh->posed(mesh->keyAt(progress))).max.y;
}

} // namespace

class EndToEndTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void paintsWritesGrowsSavesAndExports() {
        User user;

        const Project fresh = user.project();
        user.viewport().setCamera({.eye = {0, 5, 9}, .target = {0, 1, 0}});

        // Paint a stroke. The grass is there before the button is released.
        QVERIFY(!user.showsGrassAt({-2, 0, 2}));
        user.press(user.placeOf({-3, 0, 2}));
        user.moveTo(user.placeOf({-1, 0, 2}));
        QVERIFY(user.showsGrassAt({-2, 0, 2}));
        user.release();
        QVERIFY(!user.showsGrassAt({2, 0, 2}));
        QVERIFY(user.window.isWindowModified());
        const Project painted = user.project();

        // Type a rule.
        user.replaceRules("steps: 2\naxiom: F(0.5)\nF(l) -> F(2*l)");
        QCOMPARE(user.project().species[0].rules, "steps: 2\naxiom: F(0.5)\nF(l) -> F(2*l)");
        SWARD_NEAR(shownHeight(user), 2, 0.05);
        QCOMPARE(user.workspace.playhead.duration(), 3);
        const Project typed = user.project();

        // Add a stage.
        user.click(user.buttonOf("add-stage"));
        user.settle();
        QCOMPARE(user.project().species[0].stages.activePath().size(), 3);
        QCOMPARE(user.workspace.playhead.duration(), 4);
        SWARD_NEAR(shownHeight(user), 4, 0.05);
        const Project staged = user.project();

        // Scrub to age 1.5, halfway from 1 m to 2 m.
        const QImage grown = user.viewport().grabFramebuffer();
        user.drag(user.placeOfTime(0.5), user.placeOfTime(2.5));
        user.settle();
        SWARD_NEAR(user.workspace.playhead.time(), 2.5, 0.02);
        SWARD_NEAR(shownHeight(user), 1.5, 0.05);
        QVERIFY(user.viewport().grabFramebuffer() != grown);

        // Undo all of it, with the cursor in the rules, and redo it.
        user.click(user.centreOf(user.editor()));
        user.keys("Ctrl+Z");
        QVERIFY(user.project() == typed);
        for (int presses = 0; presses < 40 && user.project() != painted; ++presses)
            user.keys("Ctrl+Z");
        QCOMPARE(user.editor().rules(), fresh.species[0].rules);
        QVERIFY(user.showsGrassAt({-2, 0, 2}));
        user.keys("Ctrl+Z");
        QVERIFY(user.project() == fresh);
        QVERIFY(!user.showsGrassAt({-2, 0, 2}));
        QVERIFY(!user.window.isWindowModified());
        while (user.workspace.document.history().redoLabel())
            user.keys("Ctrl+Shift+Z");
        QVERIFY(user.project() == staged);
        QCOMPARE(user.editor().rules(), staged.species[0].rules);

        // Save, start anew, and reopen.
        const QString path = user.folder.filePath("garden.sward.json");
        user.willChooseFile(user.folder.filePath("garden"));
        user.keys("Ctrl+S");
        QVERIFY(QFile::exists(path));
        QVERIFY(!user.window.isWindowModified());
        user.keys("Ctrl+N");
        QVERIFY(user.project() == fresh);
        user.willChooseFile(path);
        user.keys("Ctrl+O");
        user.settle();
        QCOMPARE(projectToJson(user.project()), projectToJson(staged));
        QVERIFY(user.window.windowTitle().startsWith("garden"));
        QVERIFY(user.showsGrassAt({-2, 0, 2}));
        SWARD_NEAR(shownHeight(user), 4, 0.05);

        // Export the scene, growing.
        const QString exported = user.folder.filePath("garden.glb");
        user.willAnswer([](QWidget& dialog) {
            QTest::keyClick(dialog.findChild<QComboBox*>("pose"), Qt::Key_End);
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        user.willChooseFile(exported);
        user.keys("Ctrl+Shift+E");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(exported), 60'000);
        const QJsonDocument gltf = jsonOfGlb(exported);
        QCOMPARE(gltf["animations"][0]["name"].toString(), "grow");
        QCOMPARE(gltf["accessors"][gltf["animations"][0]["samplers"][0]["input"].toInt()]["max"][0].toDouble(), 4);
        const QString nodes = QJsonDocument(gltf["nodes"].toArray()).toJson();
        QVERIFY(nodes.contains("Meadow") && nodes.contains("Plant"));

        // Export again, with no questions.
        QTRY_VERIFY(user.window.findChild<QAction*>("export-again")->isEnabled());
        QFile::remove(exported);
        user.keys("Ctrl+E");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(exported), 60'000);
        QCOMPARE(jsonOfGlb(exported), gltf);
    }
};

SWARD_SUITE(EndToEndTest)

} // namespace sward::test

#include "end_to_end_test.moc"

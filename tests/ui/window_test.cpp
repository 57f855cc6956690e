#include "core/edit/project_edits.h"
#include "core/project_io/project_file.h"
#include "tests/ui/ui_driver.h"
#include "ui/util/field.h"

#include <QApplication>
#include <QDockWidget>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLayout>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QScrollArea>
#include <QSettings>
#include <QTreeWidget>

namespace sward::test {

class WindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void fieldEditIsUndone() {
        UiDriver driver;
        driver.fillField("density", "120\n");
        QCOMPARE(driver.project().grass[0].density, 120);
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.project().grass[0].density, makeDefaultProject().grass[0].density);
        QCOMPARE(driver.find("density").property("value").toDouble(), makeDefaultProject().grass[0].density);
    }

    void aNewFormIsNeverLaidOutSquashed() {
        UiDriver driver;
        driver.workspace.document.select({ui::Selection::Sky});
        const QWidget* page = driver.find<QDockWidget>("properties").findChild<QScrollArea*>()->widget();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
        page->layout()->activate();
        QVERIFY(page->height() > page->parentWidget()->height());
        QVERIFY(page->height() >= page->layout()->minimumSize().height());
    }

    void enterInAFieldFocusesTheViewport() {
        UiDriver driver;
        for (const auto& [field, text] : {std::pair{"density", "120\n"}, {"name", "Mine\n"}}) {
            driver.trigger("paint");
            driver.fillField(field, text);
            QCOMPARE(QApplication::focusWidget(), &driver.viewport());
            driver.pressKeys("V");
            QCOMPARE(driver.workspace.toolbox.toolId(), "move");
        }
        QCOMPARE(driver.project().grass[0].density, 120);
        QCOMPARE(driver.project().grass[0].name, "Mine");
    }

    void duplicateCopiesWhatIsSelected() {
        UiDriver driver;
        ui::Document& document = driver.workspace.document;
        document.edit("Add", [&](Project& project) {
            project.species[0].file = "weed.lsys";
            project.paths = {{.points = {{0, 0}, {0, 1}}}};
            project.tramplers = {{.path = {{0, 0}}}};
            project.obstacles.emplace_back();
        });
        const Project before = driver.project();
        auto* duplicate = driver.window.findChild<QAction*>("duplicate");
        QVERIFY(driver.find("outline").actions().contains(duplicate));
        const auto counts = [&] {
            const Project& now = driver.project();
            return QString::asprintf("%zu%zu%zu%zu%zu%zu", now.grass.size(), now.species.size(), now.plants.size(),
                                     now.paths.size(), now.tramplers.size(), now.obstacles.size());
        };
        using enum ui::Selection::Kind;
        for (const auto& [selection, expected] : {std::pair{ui::Selection{Layer, 0}, "211111"},
                                                  {{Species, before.species[0].id}, "122111"},
                                                  {{Plant, 0}, "112111"},
                                                  {{Path, 0}, "111211"},
                                                  {{Trampler, 0}, "111121"},
                                                  {{Obstacle, 0}, "111112"}}) {
            document.select(selection);
            duplicate->trigger();
            QCOMPARE(counts(), expected);
            QVERIFY(document.selection() == (ui::Selection{selection.kind, selection.id + 1}));
            if (selection.kind == Species) {
                QCOMPARE(driver.project().species[1].name, "Plant 2");
                QCOMPARE(driver.project().species[1].rules, before.species[0].rules);
                QCOMPARE(driver.project().species[1].file, "");
            }
            document.undo();
            QVERIFY(driver.project() == before);
        }
        document.select({Wind});
        QVERIFY(!duplicate->isEnabled());
    }

    void theViewSettingsAreRemembered() {
        const auto ids = {"medium-quality", "wireframe", "grid", "figure", "counts", "wind-overlay", "breeze"};
        const UiDriver first;
        QList<bool> chosen;
        for (const char* id : ids) {
            auto* action = first.window.findChild<QAction*>(id);
            const bool before = action->isChecked();
            action->trigger();
            QCOMPARE(action->isChecked(), !before);
            chosen.append(!before);
        }
        const ui::MainWindow second;
        for (const char* id : ids)
            QVERIFY2(second.findChild<QAction*>(id)->isChecked() == chosen.takeFirst(), id);
    }

    void aProjectReopensWithItsLastViewEvenIfItIsMoved() {
        UiDriver driver;
        const QString path = driver.folder.filePath("a.sward.json");
        const Camera camera{.eye = {3, 2, 1}, .target = {0.5, 0.25, 0}, .fov = 30};
        driver.expectFileDialog(path);
        driver.pressKeys("Ctrl+S");
        driver.viewport().setCamera(camera);
        QVERIFY(driver.window.files().newProject(makeEmptyProject()));
        QVERIFY(driver.viewport().camera() != camera);

        const QString moved = driver.folder.filePath("b.sward.json");
        QVERIFY(QFile::rename(path, moved));
        driver.window.files().open(moved);
        driver.waitForGrowth();
        QVERIFY(driver.viewport().camera() == camera);
    }

    void everyMenuFitsALaptopsScreen() {
        const UiDriver driver;
        for (const QMenu* menu : driver.window.menuBar()->findChildren<QMenu*>(Qt::FindDirectChildrenOnly))
            QVERIFY2(std::ranges::count(menu->actions(), false, &QAction::isSeparator) <= 26,
                     qPrintable(menu->title()));
    }

    void uneditedFieldKeepsFullPrecision() {
        UiDriver driver;
        driver.workspace.document.edit("Edit", [](Project& project) { project.grass[0].height = 0.123456789; });
        driver.click(driver.centreOf(driver.find("height")));
        driver.fillField("bladeWidth", "0.3\n");
        QCOMPARE(driver.project().grass[0].height, 0.123456789);
        QCOMPARE(driver.project().grass[0].bladeWidth, 0.3);
    }

    void draggingALabelIsOneEdit() {
        UiDriver driver;
        const QPoint label = driver.centreOf(driver.find("heightLabel"));
        driver.drag(label, label + QPoint(60, 0));
        QCOMPARE(driver.project().grass[0].height, makeDefaultProject().grass[0].height + 0.5);
        driver.pressKeys("Ctrl+Z");
        QVERIFY(!driver.window.isWindowModified());
    }

    void theOutlinerAddsRenamesAndDeletes() {
        UiDriver driver;
        driver.click(driver.posOfButton("add-layer"));
        driver.fillField("name", "Meadow\n");
        QCOMPARE(driver.project().grass.at(1).name, "Meadow 2");
        driver.click(driver.posOfButton("add-species"));
        driver.fillField("name", "<b>Fern & co\n");
        driver.replaceRules("axiom: F");
        QCOMPARE(driver.project().species.at(1).rules, "axiom: F");
        driver.click(driver.posOfButton("add-plant"));
        QCOMPARE(driver.project().plants.size(), 3);

        driver.click(driver.posOfRow("<b>Fern & co"));
        driver.pressKeys("Del");
        QCOMPARE(driver.project().plants.size(), 1);
        QCOMPARE(driver.editor().rules(), driver.project().species.at(0).rules);
        while (driver.workspace.document.history().undoLabel())
            driver.pressKeys("Ctrl+Z");
        QVERIFY(!driver.window.isWindowModified());
    }

    void commandsAreSafeOnAnEmptyProject() {
        UiDriver driver;
        driver.workspace.document.open({}, {}, "Empty");
        driver.drag(driver.posOf({0, 0, 0}), driver.posOf({1, 0, 0}));
        QTest::mouseDClick(driver.window.windowHandle(), Qt::LeftButton, {}, driver.centreOf(driver.graph()));
        driver.replaceRules("F");
        for (const char* id : {"frame-selection", "frame-all", "next-step", "previous-step", "play", "add-stage",
                               "add-plant", "delete", "reset-stages", "camera-view", "undo"})
            driver.trigger(id);
        QVERIFY(driver.project() == Project());
    }

    void thePaletteRunsACommand() {
        UiDriver driver;
        driver.pressKeys("Ctrl+Shift+P");
        QVERIFY(QApplication::activePopupWidget());
        auto* query = QApplication::activePopupWidget()->findChild<QLineEdit*>();
        QTest::keyClicks(query, "set cam");
        QTest::keyClick(query, Qt::Key_Return);
        QTRY_VERIFY(driver.project().camera);
        QVERIFY(glm::distance(driver.project().camera->eye, driver.viewport().view().camera.eye) < 1e-3);
    }

    void paletteSearchesSubmenusAndDescriptions() {
        UiDriver driver;
        const auto run = [&](const char* words) {
            driver.pressKeys("Ctrl+Shift+P");
            auto* query = QApplication::activePopupWidget()->findChild<QLineEdit*>();
            QTest::keyClicks(query, words);
            QTest::keyClick(query, Qt::Key_Return);
            QCoreApplication::processEvents();
        };
        run("preset reeds");
        QCOMPARE(driver.project().grass.back().name, "Reeds");
        run("river");
        QCOMPARE(driver.workspace.toolbox.toolId(), "river");
        const int narrow = driver.viewport().width();
        run("whole window");
        QTRY_VERIFY(driver.viewport().width() > narrow + 400);
        driver.pressKeys("F11");
        QTRY_COMPARE(driver.viewport().width(), narrow);
        run("no such thing");
        QVERIFY(QApplication::activePopupWidget()->close());
    }

    void cameraReframesAfterLargeSizeChange() {
        UiDriver driver;
        driver.waitForGrowth();
        const Camera first = driver.viewport().camera();
        const auto cameraWith = [&](const char* rules) {
            driver.workspace.setRules("Paste", rules);
            driver.waitForGrowth();
            return driver.viewport().camera();
        };
        QVERIFY(cameraWith("axiom: F(3)") == first);
        SWARD_NEAR(cameraWith("axiom: F(80)").target.y, 40, 1);
    }

    void unsavedChangesPromptToSave() {
        UiDriver driver;
        driver.fillField("density", "77");
        driver.expectMessageBox(QMessageBox::Cancel);
        QVERIFY(!driver.window.close());
        QCOMPARE(driver.messageText, "Save the changes to Untitled?");

        const QString path = driver.folder.filePath("kept.sward.json");
        driver.expectChoice("Example rules");
        driver.expectMessageBox(QMessageBox::Save);
        driver.expectFileDialog(path);
        driver.pressKeys("Ctrl+N");
        QCOMPARE(loadProject(path.toStdString()).value.value().grass[0].density, 77);

        QCOMPARE(driver.workspace.toolbox.toolId(), "move");
        driver.replaceRules("axiom: F");
        driver.expectMessageBox(QMessageBox::Discard);
        driver.window.findChild<QMenu*>("recent")->actions().at(0)->trigger();
        QTRY_COMPARE(driver.project().grass[0].density, 77);
    }

    void failedOpenKeepsCurrentProject() {
        UiDriver driver;
        const ProjectSnapshot before = driver.workspace.document.project();
        driver.expectFileDialog(
            driver.writeTempFile("bad.sward.json", R"({"format": "sward", "version": 1, "wind": {"speed": "fast"}})"));
        driver.expectMessageBox(QMessageBox::Ok);
        driver.pressKeys("Ctrl+O");
        QVERIFY(driver.messageText.contains("wind.speed"));
        QVERIFY(driver.workspace.document.project() == before);
    }

    void aFailedSaveLeavesTheWorkUnsaved() {
        UiDriver driver;
        QDir(driver.folder.path()).mkdir("gone");
        driver.window.files().open(
            driver.writeTempFile("gone/a.sward.json", R"({"format": "sward", "version": 1, "grass": [{}]})"));
        QDir(driver.folder.filePath("gone")).removeRecursively();
        driver.fillField("density", "5\n");
        driver.expectMessageBox(QMessageBox::Save);
        driver.expectMessageBox(QMessageBox::Ok);
        QVERIFY(!driver.window.close());
        QVERIFY(driver.messageText.contains("could not be saved"));
        QVERIFY(driver.window.isWindowModified());
    }

    void aDroppedRuleFileOpens() {
        UiDriver driver;
        const QString file = driver.writeTempFile("post.lsys", "axiom: F");
        for (const QWidget* target : {static_cast<QWidget*>(&driver.viewport()), driver.editor().viewport()}) {
            driver.expectChoice("Example rules");
            driver.pressKeys("Ctrl+N");
            driver.drop(file, driver.centreOf(*target));
            QTRY_COMPARE(driver.editor().rules(), "axiom: F");
            QCOMPARE(driver.workspace.document.title(), "post");
        }
    }

    void propertyGroupsHaveHeadings() {
        UiDriver driver;
        driver.trigger("add-scatter");
        const auto labels = driver.window.findChild<QDockWidget*>("properties")->findChildren<QLabel*>();
        QCOMPARE(std::ranges::count(labels, "Species and shares", &QLabel::text), 1);
    }

    void choicesAreShownByTheirLabels() {
        const auto shown = [](const PropertyInfo& info) {
            const ui::Field field = ui::makeField({ui::ownedCopy(info), [] { return 1.0; }, {}});
            const std::unique_ptr<QWidget> label(field.label);
            const std::unique_ptr<QWidget> editor(field.editor);
            return editor->property("currentText").toString();
        };
        QCOMPARE(shown({.choices = {"test", "blend"}, .kind = PropertyKind::Choice}), "Blend");
        QCOMPARE(shown({.choices = {"test", "blend"},
                        .choiceLabels = {"Alpha test", "Alpha blend"},
                        .kind = PropertyKind::Choice}),
                 "Alpha blend");
    }

    void theNumbersOfAPairAreLabelled() {
        UiDriver driver;
        const auto labelsOf = [&](ui::Selection selection, const char* key) {
            driver.workspace.document.select(selection);
            QCoreApplication::processEvents();
            QString labels;
            for (const QDoubleSpinBox* box : driver.find(key).findChildren<QDoubleSpinBox*>())
                labels += box->prefix();
            return labels.trimmed();
        };
        driver.workspace.document.edit("Add", [](Project& project) { project.scatter = {{.filters = {{}}}}; });
        QCOMPARE(labelsOf(ui::Selection::of({LayerKind::Scatter}, ui::Selection::Filter), "range"), "Min Max");
        for (const char* key : {"maturity", "scale"})
            QCOMPARE(labelsOf(ui::Selection::of({LayerKind::Scatter}), key), "Min Max");
        QCOMPARE(labelsOf({ui::Selection::Shot}, "size"), "W H");
        QCOMPARE(labelsOf({ui::Selection::Plant}, "position"), "X Z");

        driver.click(driver.centreOf(*driver.find("position").findChildren<QDoubleSpinBox*>().at(1)));
        driver.pressKeys("Ctrl+A");
        driver.type("-2,5\n");
        QCOMPARE(driver.project().plants[0].position.y, -2.5);
    }

    void theSelectedLayersTogglesAreBright() {
        const UiDriver driver;
        const QTreeWidgetItem& layer = *driver.find<QTreeWidget>("outline").currentItem();
        for (const int column : {1, 2}) {
            const QImage icon = layer.icon(column).pixmap(72, QIcon::Selected).toImage();
            int brightest = 0;
            for (int x = 0; x < icon.width(); ++x)
                brightest = std::max(brightest, qGray(icon.pixel(x, icon.height() / 2)));
            QVERIFY(brightest > 200);
        }
    }

    void aRenamedRowStaysExpanded() {
        UiDriver driver;
        const auto row = [&](const char* text) {
            return driver.find<QTreeWidget>("outline").findItems(text, Qt::MatchExactly).at(0);
        };
        row("Plant")->setExpanded(true);
        driver.workspace.document.edit("Rename", [](Project& project) { project.species[0].name = "Fern"; });
        QVERIFY(row("Fern")->isExpanded());
    }

    void aMaximisedViewportSurvivesOpeningButIsNotSaved() {
        {
            UiDriver driver;
            driver.trigger("viewport-alone");
            driver.window.files().openSample("Wall");
            QVERIFY(driver.action("viewport-alone").isChecked());
            QVERIFY(driver.window.close());
        }
        const UiDriver driver;
        QVERIFY(driver.window.findChild<QDockWidget*>("rules")->isVisible());
    }

    void docksAreRemembered() {
        const auto rulesOf = [](UiDriver& driver) { return driver.window.findChild<QDockWidget*>("rules"); };
        {
            UiDriver driver;
            driver.window.addDockWidget(Qt::LeftDockWidgetArea, rulesOf(driver));
            QVERIFY(driver.window.close());
        }
        UiDriver driver;
        QCOMPARE(driver.window.dockWidgetArea(rulesOf(driver)), Qt::LeftDockWidgetArea);
        driver.trigger("reset-layout");
        QCOMPARE(driver.window.dockWidgetArea(rulesOf(driver)), Qt::RightDockWidgetArea);
    }
};

SWARD_SUITE(WindowTest)

} // namespace sward::test

#include "window_test.moc"

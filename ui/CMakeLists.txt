find_path(QSCINTILLA_INCLUDE Qsci/qsciscintilla.h PATH_SUFFIXES qt6 REQUIRED)
find_library(QSCINTILLA qscintilla2_qt6 REQUIRED)

set(CMAKE_AUTOMOC ON)
# moc reads only the layer's own headers, so it need not wait for other libraries.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

sward_add_layer(ui/util USES core/assets core/plant/timeline PUBLIC Qt6::Widgets)
sward_add_layer(ui/state USES core/analysis core/edit render/frame runtime/plant ui/util)

sward_add_layer(ui/panes/help USES ui/util)
sward_add_layer(ui/panes/outliner USES ui/state)
sward_add_layer(ui/panes/timeline USES ui/state)
sward_add_layer(ui/panes/properties USES core/project_io ui/state)
sward_add_layer(ui/panes/breeding USES core/breeding core/project_io ui/state)
sward_add_layer(ui/panes/rules USES core/authoring ui/state PUBLIC ${QSCINTILLA})
sward_add_layer(ui/panes/inspector USES ui/panes/rules)
sward_add_layer(ui/panes/viewport USES render ui/state PUBLIC Qt6::OpenGLWidgets)
sward_add_layer(ui/panes/files USES core/project_io ui/panes/rules ui/panes/viewport)
sward_add_layer(ui/panes/library USES ui/panes/files)
sward_add_layer(ui/panes/parameters USES ui/panes/files)

sward_add_layer(ui/window/commands USES ui/panes/breeding ui/panes/files ui/panes/help ui/panes/library)
sward_add_layer(ui/window USES ui/panes/inspector ui/panes/library ui/panes/outliner ui/panes/parameters
                ui/panes/properties ui/panes/timeline ui/window/commands)

target_include_directories(sward-ui-panes-rules SYSTEM PUBLIC ${QSCINTILLA_INCLUDE})
target_compile_definitions(sward-ui-window-commands PRIVATE SWARD_VERSION="${PROJECT_VERSION}")

file(GLOB resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/packaging/sward.png
     ${CMAKE_CURRENT_SOURCE_DIR}/util/theme/*.qss ${CMAKE_CURRENT_SOURCE_DIR}/util/theme/*.png
     ${PROJECT_SOURCE_DIR}/samples/gallery/*.lsys ${PROJECT_SOURCE_DIR}/samples/garden/*.lsys
     ${PROJECT_SOURCE_DIR}/samples/garden/*.obj
     ${PROJECT_SOURCE_DIR}/samples/species/*.lsys ${PROJECT_SOURCE_DIR}/samples/templates/*.lsys
     ${PROJECT_SOURCE_DIR}/samples/species/categories.json ${PROJECT_SOURCE_DIR}/samples/thumbnails/*.jpg
     ${PROJECT_SOURCE_DIR}/samples/*/thumbnails/*.jpg ${PROJECT_SOURCE_DIR}/samples/*.sward.json
     ${PROJECT_SOURCE_DIR}/samples/biomes/*.sward.json)
qt_add_resources(sward-ui-util resources BASE ${PROJECT_SOURCE_DIR} PREFIX / FILES ${resources})

# Apart from its pictures, which take long to compile and seldom change.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
     ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/kits/*/README.md)
qt_add_resources(sward-ui-util manual BASE ${PROJECT_SOURCE_DIR} PREFIX / FILES ${pages})
file(GLOB pictures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/images/*)
qt_add_resources(sward-ui-util manual_pictures BASE ${PROJECT_SOURCE_DIR} PREFIX / FILES ${pictures})

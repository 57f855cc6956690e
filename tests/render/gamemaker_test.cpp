#include "core/export/exporter.h"
#include "core/files/files.h"
#include "core/files/image/image_file.h"
#include "core/files/json_text.h"
#include "tests/render/render_fixture.h"
#include "tests/support/suite.h"

#include <glm/gtc/matrix_transform.hpp>
#include <nlohmann/json.hpp>

#include <QTemporaryDir>

namespace sward::test {
namespace {

/// Emulates the kit's script, using the data layout that its README documents.
class GameMakerEmulator {
public:
    explicit GameMakerEmulator(std::filesystem::path kit)
        : kit_(std::move(kit)), info_(Json::parse(file("datafiles/sward/grass.json"))) {
        attach(GL_VERTEX_SHADER,
               "#define MATRIX_WORLD_VIEW_PROJECTION 4\nuniform mat4 gm_Matrices[5];\n" + file("sh_sward_grass.vsh"));
        attach(GL_FRAGMENT_SHADER, "uniform sampler2D gm_BaseTexture;\n" + file("sh_sward_grass.fsh"));
        glLinkProgram(program_.name());
        vertices_.upload(file("datafiles/sward/grass.vbuf"));
        glBindVertexArray(format_.name());
        glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
        glBindVertexBuffer(0, vertices_.name(), 0, 24);
        for (const auto& [name, size, type, offset] : {std::tuple{"in_Position", 3, GL_FLOAT, 0U},
                                                       {"in_TextureCoord", 2, GL_FLOAT, 12U},
                                                       {"in_Colour", 4, GL_UNSIGNED_BYTE, 20U}}) {
            const auto attribute = static_cast<GLuint>(glGetAttribLocation(program_.name(), name));
            glEnableVertexAttribArray(attribute);
            glVertexAttribFormat(attribute, size, static_cast<GLenum>(type), GL_TRUE, offset);
            glVertexAttribBinding(attribute, 0);
        }
        gl::requireNoErrors();
    }

    Image draw(double seconds, glm::vec4 floor) const {
        const glm::ivec2 size(info_["width"].get<int>(), info_["height"].get<int>());
        const gl::Object colours = gl::makeTexture(GL_RGBA8, size);
        const gl::Object depths = gl::makeTexture(GL_DEPTH_COMPONENT24, size);
        const gl::Object surface = gl::makeFramebuffer();
        glBindFramebuffer(GL_FRAMEBUFFER, surface.name());
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, colours.name(), 0);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depths.name(), 0);
        glViewport(0, 0, size.x, size.y);
        const gl::ScopedCapability sorted(GL_DEPTH_TEST, true);
        glDepthFunc(GL_LEQUAL);
        glClearBufferfv(GL_COLOR, 0, &floor.r);
        glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);

        const Image atlas = decodeImage(file("datafiles/sward/atlas.png"));
        const gl::Object texture = gl::makeTexture(GL_RGBA8, {atlas.width, atlas.height});
        gl::setNearestFilter(texture);
        gl::writeTexture(texture, atlas, GL_RGBA, GL_UNSIGNED_BYTE);
        glBindTextureUnit(0, texture.name());

        glUseProgram(program_.name());
        glBindVertexArray(format_.name());
        const auto uniform = [&](const char* name) { return glGetUniformLocation(program_.name(), name); };
        const glm::mat4 camera =
            glm::orthoLH_ZO<float>(0, static_cast<float>(size.x), 0, static_cast<float>(size.y), -16'000, 16'000);
        glUniformMatrix4fv(uniform("gm_Matrices[4]"), 1, GL_FALSE, &camera[0].x);
        const Json& wind = info_["wind"];
        glUniform4f(uniform("u_wind"), wind["mean"][0], wind["mean"][1],
                    static_cast<float>(glm::fract(seconds / wind["loop"].get<double>())), wind["flutter"]);
        for (const std::string name : {"waves", "timing"}) {
            const std::vector<float> numbers = wind[name];
            glUniform4fv(uniform(("u_" + name).c_str()), static_cast<GLsizei>(numbers.size() / 4), numbers.data());
        }
        for (const Json& layer : info_["layers"]) {
            glUniform1f(uniform("u_pliancy"), layer["pliancy"]);
            glDrawArrays(GL_TRIANGLES, layer["first"], layer["count"]);
        }
        Image image(size.x, size.y);
        glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.values.data());
        gl::requireNoErrors();
        return image;
    }

    bool contains(glm::ivec2 pixel) const {
        const int index = pixel.y / 2 * info_["cover"]["columns"].get<int>() + pixel.x / 2;
        return static_cast<std::uint8_t>(file("datafiles/sward/cover.bin").at(static_cast<std::size_t>(index))) >= 64;
    }

private:
    std::string file(const char* name) const { return orThrow(readFile(kit_ / name, 1U << 24U, "16 MB")); }

    void attach(GLenum stage, const std::string& source) const {
        const std::string whole = "#version 100\nprecision highp float;\n" + source;
        const char* text = whole.c_str();
        const gl::Object shader(glCreateShader(stage), [](GLuint name) { glDeleteShader(name); });
        glShaderSource(shader.name(), 1, &text, nullptr);
        glCompileShader(shader.name());
        glAttachShader(program_.name(), shader.name());
    }

    std::filesystem::path kit_;
    Json info_;
    gl::Object program_{glCreateProgram(), [](GLuint name) { glDeleteProgram(name); }};
    gl::Buffer vertices_;
    gl::Object format_ = gl::makeVertexArray();
};

} // namespace

class GameMakerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theKitDrawsWhatThePreviewShows() {
        RenderFixture fixture;
        fixture.project = {.room = Room{.size = {16, 12}, .colour = {0, 0, 255}},
                           .wind = {.speed = 5},
                           .grass = {{.name = "Low",
                                      .technique = GrassTechnique::Sprites,
                                      .density = 6,
                                      .height = 0.7,
                                      .width = 0.8,
                                      .areas = {{AreaKind::Rect, {1, 2, 9, 6}}}},
                                     {.name = "Reeds",
                                      .technique = GrassTechnique::Sprites,
                                      .density = 3,
                                      .height = 1.6,
                                      .width = 0.6,
                                      .stiffness = 0.2,
                                      .colour = {200, 40, 20},
                                      .tipColour = {255, 200, 40},
                                      .seed = 7,
                                      .areas = {{AreaKind::Rect, {7, 5, 8, 6}}}}}};
        fixture.view = {frameRoom(*fixture.project.room, 16.0 / 12), {256, 192}};
        const QTemporaryDir kit;
        orThrow(exportProject(fixture.project, kit.path().toStdString(), {{.format = ExportFormat::GameMaker}}));

        const std::array previews{fixture.render(0), fixture.render(3.3)};
        const GameMakerEmulator emulator(kit.path().toStdString());
        const std::array games{emulator.draw(0, {0, 0, 1, 1}), emulator.draw(3.3, {0, 0, 1, 1})};
        constexpr int hundredth = 256 * 192 / 100;
        QVERIFY(countDifferingPixels(previews[0], previews[1], obviousLevels) > 10 * hundredth);
        for (const std::size_t index : {0U, 1U}) {
            // The preview's half floats round by a level. Its wind comes from a texture, which moves a few edges by a
            // pixel.
            SWARD_NEAR(countDifferingPixels(games[index], previews[index], 1), 0, 3 * hundredth / 2);
            SWARD_NEAR(countDifferingPixels(games[index], previews[index], obviousLevels), 0, hundredth);
        }
        QVERIFY(emulator.contains({32, 64}));
        QVERIFY(emulator.contains({220, 160}));
        QVERIFY(!emulator.contains({32, 160}));
    }
};

SWARD_SUITE(GameMakerTest)

} // namespace sward::test

#include "gamemaker_test.moc"

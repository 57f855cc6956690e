#include "tests/render/render_fixture.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <numeric>

namespace sward::test {
namespace {

/// One shader stage, linked alone, and what the driver says that it uses.
class StageUsage {
public:
    StageUsage(GLenum stage, QString code) {
        // A stage that is linked alone has to declare these.
        if (stage == GL_VERTEX_SHADER || stage == GL_GEOMETRY_SHADER)
            code.insert(code.indexOf('\n') + 1, "out gl_PerVertex { vec4 gl_Position; };\n");
        // OpenGL cannot be asked about shared memory, so that is declared as storage blocks.
        const QByteArray source = code.replace(QRegularExpression(R"(\nshared (\w+ (\w+).*;))"),
                                               "\nlayout(std430) buffer Shared_\\2 { \\1 };")
                                      .toUtf8();
        const char* text = source.data();
        program_ = {glCreateShaderProgramv(stage, 1, &text), [](GLuint old) { glDeleteProgram(old); }};
    }

    template <std::size_t Count = 1>
    std::array<GLint, Count> parameter(GLenum name) const {
        std::array<GLint, Count> values{};
        glGetProgramiv(program_.name(), name, values.data());
        return values;
    }

    /// A property of each of the resources of one kind, except for shared memory.
    std::vector<GLint> properties(GLenum kind, GLenum property, bool ofSharedMemory = false) const {
        GLint count = 0;
        glGetProgramInterfaceiv(program_.name(), kind, GL_ACTIVE_RESOURCES, &count);
        std::vector<GLint> values;
        for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
            std::array<char, 256> name{};
            glGetProgramResourceName(program_.name(), kind, index, name.size(), nullptr, name.data());
            if (std::string_view(name.data()).starts_with("Shared_") == ofSharedMemory)
                glGetProgramResourceiv(program_.name(), kind, index, 1, &property, 1, nullptr, &values.emplace_back());
        }
        return values;
    }

    int count(GLenum kind) const { return static_cast<int>(properties(kind, GL_NAME_LENGTH).size()); }

    int highest(GLenum kind, GLenum property) const {
        const std::vector<GLint> values = properties(kind, property);
        return values.empty() ? 0 : std::ranges::max(values);
    }

    /// Counts each scalar or vector as a whole `vec4`, as the least thrifty driver would.
    int components(GLenum kind) const {
        const std::vector<GLint> types = properties(kind, GL_TYPE);
        const std::vector<GLint> sizes = properties(kind, GL_ARRAY_SIZE);
        const std::vector<GLint> locations = properties(kind, GL_LOCATION);
        int sum = 0;
        for (std::size_t index = 0; index < types.size(); ++index) {
            const bool isMatrix = types[index] >= GL_FLOAT_MAT2 && types[index] <= GL_FLOAT_MAT4;
            const bool isInBlock = kind == GL_UNIFORM && locations[index] < 0;
            sum += isInBlock ? 0 : 4 * sizes[index] * (isMatrix ? 2 + types[index] - GL_FLOAT_MAT2 : 1);
        }
        return sum;
    }

    int images() const { return uniformsOfTypes({{GL_IMAGE_1D, GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY}}); }
    int samplers() const {
        return uniformsOfTypes({{GL_SAMPLER_1D, GL_SAMPLER_2D_RECT_SHADOW},
                                {GL_SAMPLER_1D_ARRAY, GL_SAMPLER_CUBE_SHADOW},
                                {GL_INT_SAMPLER_1D, GL_UNSIGNED_INT_SAMPLER_BUFFER},
                                {GL_SAMPLER_2D_MULTISAMPLE, GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY}});
    }

private:
    int uniformsOfTypes(std::initializer_list<std::pair<GLint, GLint>> ranges) const {
        int sum = 0;
        for (const GLint type : properties(GL_UNIFORM, GL_TYPE))
            for (const auto& [first, last] : ranges)
                sum += type >= first && type <= last ? 1 : 0;
        return sum;
    }

    gl::Object program_;
};

/// Names the limits that the stage exceeds, of the least that OpenGL 4.5 allows a driver (tables 23.53 to 23.64).
QStringList exceededLimits(GLenum stage, const StageUsage& usage) {
    QStringList exceeded;
    const auto check = [&](const char* what, int used, int limit) {
        if (used > limit)
            exceeded << QString("%1: %2 of %3").arg(what).arg(used).arg(limit);
    };
    const bool mayWrite = stage == GL_FRAGMENT_SHADER || stage == GL_COMPUTE_SHADER;
    check("uniform blocks", usage.count(GL_UNIFORM_BLOCK), 12);
    check("uniform block binding", usage.highest(GL_UNIFORM_BLOCK, GL_BUFFER_BINDING), 83);
    check("uniform block bytes", usage.highest(GL_UNIFORM_BLOCK, GL_BUFFER_DATA_SIZE), 16'384);
    check("uniform components", usage.components(GL_UNIFORM), 512);
    check("uniform location", usage.highest(GL_UNIFORM, GL_LOCATION), 1023);
    check("samplers", usage.samplers(), 16);
    check("images", usage.images(), mayWrite ? 8 : 0);
    check("storage block binding", usage.highest(GL_SHADER_STORAGE_BLOCK, GL_BUFFER_BINDING), 7);
    // None are guaranteed before the fragment stage, so `Renderer::create` checks for these.
    check("storage blocks", usage.count(GL_SHADER_STORAGE_BLOCK), gl::storageBlocksPerStage);
    if (stage == GL_COMPUTE_SHADER) {
        const auto [x, y, z] = usage.parameter<3>(GL_COMPUTE_WORK_GROUP_SIZE);
        check("work group size", x * y * z, 1024);
        check("work group depth", z, 64);
        const std::vector<GLint> shared = usage.properties(GL_SHADER_STORAGE_BLOCK, GL_BUFFER_DATA_SIZE, true);
        check("shared bytes", std::accumulate(shared.begin(), shared.end(), 0), 32'768);
        return exceeded;
    }
    const int outputs = usage.components(GL_PROGRAM_OUTPUT);
    check("input components", usage.components(GL_PROGRAM_INPUT), stage == GL_FRAGMENT_SHADER ? 128 : 64);
    check("output components", outputs, stage == GL_GEOMETRY_SHADER ? 128 : stage == GL_VERTEX_SHADER ? 64 : 32);
    if (stage == GL_GEOMETRY_SHADER)
        check("emitted components", outputs * usage.parameter(GL_GEOMETRY_VERTICES_OUT)[0], 1024);
    return exceeded;
}

/// The code with no macro defined, with each one that it tests, and with all of those that add something.
QStringList variantsOf(const QString& code) {
    QStringList preambles{""};
    QString all;
    for (const QRegularExpressionMatch& test : QRegularExpression(R"(#ifn?def (\w+))").globalMatch(code)) {
        const QString macro = test.captured(1);
        const QString line = "#define " + macro + '\n';
        // The 64-bit atomics are an optional extension, and need no other resources.
        if (macro == "ATOMIC_INT64" || code.contains(line) || preambles.contains(line))
            continue;
        preambles << line;
        all += macro == "PREVIEW" || macro == "SHADOW" ? "" : line;
    }
    (preambles << all).removeDuplicates();
    for (QString& preamble : preambles)
        preamble = QString(code).insert(code.indexOf('\n') + 1, preamble);
    return preambles;
}

} // namespace

class ShaderLimitsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void shadersKeepWithinTheGuaranteedLimits_data() {
        QTest::addColumn<GLenum>("stage");
        const std::map<QString, GLenum> stages{{"*.vert", GL_VERTEX_SHADER},
                                               {"*.geom", GL_GEOMETRY_SHADER},
                                               {"*.frag", GL_FRAGMENT_SHADER},
                                               {"*.comp", GL_COMPUTE_SHADER}};
        for (const auto& [pattern, stage] : stages)
            for (QDirIterator file("shaders", {pattern}, QDir::Files, QDirIterator::Subdirectories); file.hasNext();)
                QTest::newRow(qPrintable(file.next().section('/', 1))) << stage;
    }

    void shadersKeepWithinTheGuaranteedLimits() {
        QFETCH(GLenum, stage);
        for (const QString& code : variantsOf(QString::fromUtf8(gl::shaderSource(QTest::currentDataTag())))) {
            const StageUsage usage(stage, code);
            QVERIFY2(usage.parameter(GL_LINK_STATUS)[0], qPrintable(code.left(100)));
            QCOMPARE(exceededLimits(stage, usage).join("; "), "");
        }
    }

    void excessIsNoticed() {
        const StageUsage usage(GL_COMPUTE_SHADER, R"(#version 450 core
layout(local_size_x = 64) in;
layout(binding = 8) buffer Result { vec4 result; };
layout(binding = 0) uniform Table { vec4 table[1025]; };
shared vec4 cache[2049];
void main() { result = table[gl_LocalInvocationIndex] + cache[gl_LocalInvocationIndex]; })");
        QCOMPARE(exceededLimits(GL_COMPUTE_SHADER, usage),
                 QStringList({"uniform block bytes: 16400 of 16384", "storage block binding: 8 of 7",
                              "shared bytes: 32784 of 32768"}));
    }
};

SWARD_SUITE(ShaderLimitsTest)

} // namespace sward::test

#include "shader_limits_test.moc"

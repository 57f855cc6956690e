// Compares each struct that C++ uploads or reads back with its GLSL declaration, as the driver lays it out.

#include "core/files/files.h"
#include "core/terrain/water_mesh.h"
#include "render/frame/frame_uniforms.h"
#include "render/grass/grass_pass.h"
#include "render/grass/wind_pass.h"
#include "render/ground/ground_data.h"
#include "render/ground/solid_pass.h"
#include "render/overlay/overlay_pass.h"
#include "render/plants/plant_pass.h"
#include "render/plants/sky_visibility_pass.h"
#include "render/sky/sky_pass.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace sward::test {
namespace {

/// A line for each member by its offset, and last the size of the struct.
using LayoutLines = std::map<std::size_t, QString>;

LayoutLines::value_type describeMember(const QString& name, std::size_t offset, std::size_t size, bool isInteger) {
    return {offset,
            QString("%1: %2 bytes of %3 at %4").arg(name).arg(size).arg(isInteger ? "integer" : "float").arg(offset)};
}

QStringList describeStruct(const LayoutLines& members, std::size_t stride) {
    QStringList lines;
    for (const auto& [offset, line] : members)
        lines << line;
    return lines << QString("array stride %1").arg(stride);
}

// Of the types here, just those without floats have unique object representations.
#define RENAMED(name, member)                                                                                          \
    describeMember(#name, offsetof(Struct, member), sizeof(std::declval<Struct>().member),                             \
                   std::has_unique_object_representations_v<decltype(std::declval<Struct>().member)>)
#define MEMBER(name) RENAMED(name, name)
#define LAYOUT(Type, ...)                                                                                              \
    {                                                                                                                  \
#Type, [] { using Struct = Type; return describeStruct({__VA_ARGS__}, sizeof(Struct)); }()                             \
    }

// GLSL sees each of these groups as one member.
static_assert(offsetof(GrassRoot, heightPaint) == offsetof(GrassRoot, cover) + 1);
static_assert(offsetof(GrassRoot, lean) == offsetof(GrassRoot, cover) + 2 && sizeof(GrassRoot::lean) == 2);
static_assert(offsetof(Cascades::Region, inverseWidth) == 8 && offsetof(Cascades::Region, texelSize) == 12);
static_assert(offsetof(Rectangle, max) == 8 && offsetof(TileIndex, z) == 4);

std::map<QString, QStringList> cppLayouts() {
    return {
        LAYOUT(FrameUniforms, MEMBER(viewProjection), MEMBER(cameraBasis), MEMBER(frustumPlanes), MEMBER(groundExtent),
               MEMBER(cameraPosition), MEMBER(focalLength), MEMBER(viewportSize), MEMBER(jitter), MEMBER(windPhase),
               MEMBER(windLoop), MEMBER(style), MEMBER(showsGrid), MEMBER(showsSite), MEMBER(noiseOffset),
               MEMBER(nearDistance), MEMBER(textureBias), MEMBER(snowCover), MEMBER(showsMask),
               RENAMED(framePadding, padding)),
        LAYOUT(LightUniforms, MEMBER(skyIrradiance), MEMBER(toSun), MEMBER(sunRadius), MEMBER(sunColour),
               MEMBER(hazePerMetre), MEMBER(horizonColour), MEMBER(fogPerMetre), MEMBER(groundRadiance),
               MEMBER(fogBase), MEMBER(cloudSunColour), MEMBER(fogHeight), MEMBER(cloudOffset), MEMBER(cloudCover),
               MEMBER(overcast), MEMBER(occlusion), MEMBER(stylised), RENAMED(lightPadding, padding)),
        LAYOUT(Cascades, MEMBER(toSunView), RENAMED(cascades, regions), RENAMED(cascadeCount, count),
               RENAMED(shadowDepthRange, depthRange), RENAMED(grassShadowRange, grassRange),
               RENAMED(cascadePadding, padding)),
        LAYOUT(FoliageGrid, RENAMED(gridCorner, corner), MEMBER(voxelWidth), RENAMED(gridSize, size),
               MEMBER(voxelHeight), MEMBER(foliageAlbedo), RENAMED(gridPadding, padding)),
        LAYOUT(LayerUniforms, MEMBER(colour), MEMBER(height), MEMBER(tipColour), MEMBER(width), MEMBER(variation),
               MEMBER(pliancy), MEMBER(flutterCycles), MEMBER(densityAtOneMetre), MEMBER(drawDistance),
               MEMBER(maxWidening), MEMBER(curl), MEMBER(clumping), MEMBER(clumpsPerMetre), MEMBER(opticalDepth),
               MEMBER(lodDistances), MEMBER(seed), MEMBER(rankLimit), MEMBER(technique), MEMBER(quads), MEMBER(frames),
               MEMBER(waving), MEMBER(edges), MEMBER(useImageColours), MEMBER(canopyFit), MEMBER(thinningStart),
               MEMBER(sorted), MEMBER(growth), MEMBER(youngColour), MEMBER(maxOpticalDepth), MEMBER(variety),
               MEMBER(patchColour)),
        LAYOUT(GroundUniforms, MEMBER(firstTile), MEMBER(cells), MEMBER(cellsPerMetre), MEMBER(kind), MEMBER(padding)),
        LAYOUT(WindUniforms, MEMBER(trampleWindow), MEMBER(trampleScale), MEMBER(meanWindSpeed), MEMBER(meanWind)),
        LAYOUT(WindMode, MEMBER(waves), MEMBER(amplitude), MEMBER(cycles), MEMBER(phase)),
        LAYOUT(TrampleSegment, MEMBER(from), MEMBER(to), MEMBER(heading), MEMBER(recovered), MEMBER(radius),
               MEMBER(grazed)),
        LAYOUT(GrassRoot, MEMBER(position), MEMBER(key), MEMBER(normal), MEMBER(tint),
               describeMember("coverHeightAndLean", offsetof(GrassRoot, cover), 4, true), MEMBER(padding)),
        LAYOUT(GpuGrassInstance, MEMBER(root), MEMBER(height), MEMBER(rootColourAndArea), MEMBER(tipColourAndGust),
               MEMBER(facingAndLight), MEMBER(tilt), MEMBER(curve), MEMBER(normal), MEMBER(width), MEMBER(key)),
        LAYOUT(DrawCommand, MEMBER(indexCount), MEMBER(batchCount), MEMBER(unused), MEMBER(count), MEMBER(first),
               MEMBER(capacity)),
        LAYOUT(GrassShading, MEMBER(canopyFit), MEMBER(height), MEMBER(pliancy), MEMBER(thinningStart),
               MEMBER(technique), MEMBER(useImageColours), MEMBER(padding), MEMBER(morePadding)),
        LAYOUT(GpuTile, MEMBER(index), MEMBER(areas), MEMBER(minY), MEMBER(maxY), MEMBER(paintSlots),
               MEMBER(softCoverSlot), MEMBER(blockedSlot)),
        LAYOUT(PackedPose, MEMBER(position), MEMBER(size), MEMBER(rotation), MEMBER(colour), MEMBER(along), MEMBER(sky),
               MEMBER(sway)),
        LAYOUT(PlantVertex, MEMBER(position), MEMBER(joint), MEMBER(normal), MEMBER(tint), MEMBER(uv)),
        LAYOUT(InstanceData, MEMBER(root), MEMBER(scale), MEMBER(facing), MEMBER(progress), MEMBER(height),
               MEMBER(slope), MEMBER(pliancy), MEMBER(widening), MEMBER(up), MEMBER(lodFade)),
        LAYOUT(PlantDraw, MEMBER(roughness), MEMBER(translucency), MEMBER(emission), MEMBER(normalStrength),
               MEMBER(gain), MEMBER(minCoverage), MEMBER(underside), MEMBER(isTwoSided), MEMBER(trunkRadius),
               MEMBER(progressRange), MEMBER(repeatsPerMetre), MEMBER(fade), MEMBER(kind), MEMBER(hasHighlight),
               MEMBER(firstPlant), MEMBER(firstJoint), MEMBER(jointCount), MEMBER(keyframeCount), MEMBER(firstPose),
               MEMBER(firstVertex), MEMBER(firstIndex), MEMBER(organTriangles), MEMBER(organs), MEMBER(firstTriangle),
               MEMBER(cascade), MEMBER(padding)),
        LAYOUT(ImpostorDraw, MEMBER(first), MEMBER(last), MEMBER(firstPlant), MEMBER(plantCount), MEMBER(firstTriangle),
               MEMBER(cascade)),
        LAYOUT(RasterUniforms, MEMBER(sampleX), MEMBER(sampleY), MEMBER(size), MEMBER(samples), MEMBER(writesIds)),
        LAYOUT(MorphVector, MEMBER(vector), MEMBER(role)),
        LAYOUT(SolidVertex, MEMBER(position), MEMBER(tint), MEMBER(uv), MEMBER(normal)),
        LAYOUT(WaterVertex, MEMBER(position), MEMBER(depth), MEMBER(flow), MEMBER(padding)),
        LAYOUT(LineSegment, MEMBER(from), MEMBER(halfWidth), MEMBER(to), MEMBER(colour))};
}

/// A uniform block, or a struct that a storage block holds.
struct GlslStruct {
    QString constants; ///< The imported integers, which array sizes may use.
    QString packing;
    QString members;
};

QStringList shaderFiles(const QStringList& patterns) {
    QStringList files;
    for (QDirIterator file("shaders", patterns, QDir::Files, QDirIterator::Subdirectories); file.hasNext();)
        files << file.next();
    return files;
}

std::map<QString, GlslStruct> findGlslStructs() {
    std::map<QString, GlslStruct> found;
    for (const QString& file : shaderFiles({"*.vert", "*.geom", "*.frag", "*.comp"})) {
        QString code = QString::fromUtf8(gl::shaderSource(file.section('/', 1).toStdString()));
        code.remove(QRegularExpression("//.*"));
        const auto matches = [&code](const QString& pattern) { return QRegularExpression(pattern).globalMatch(code); };
        QString constants;
        for (const QRegularExpressionMatch& line : matches(R"(\n(#define |const u?int \w+ = u?int\().*)"))
            constants += line.captured();
        for (const QRegularExpressionMatch& block :
             matches(R"(\((\w+)[^()]*\)[\w ]* (uniform|buffer) (\w+)\s*{([^}]*)})")) {
            // A block that is only a struct, or an array of them, has no layout of its own.
            const bool isArray =
                block.captured(4).simplified().contains(QRegularExpression(R"(^[A-Z]\w+ \w+(\[\w+\])?;$)"));
            if (block.captured(2) == "uniform" && !isArray)
                found[block.captured(3)] = {constants, block.captured(1), block.captured(4)};
            for (const QRegularExpressionMatch& type : matches(R"(struct (\w+)\s*{([^}]*)})"))
                if (block.captured(4).simplified().split(' ').contains(type.captured(1)))
                    found[type.captured(1)] = {constants, block.captured(1), type.captured(2)};
        }
    }
    return found;
}

/// A driver may drop the members that a shader does not use, so this asks about a shader that copies the whole struct.
QStringList glslLayout(const GlslStruct& declared) {
    const QByteArray source = QString("#version 450 core %1\nlayout(local_size_x = 1) in;\nstruct Probed {%2};\n"
                                      "layout(%3, binding = 0) buffer Probe { Probed probed[]; };\n"
                                      "void main() { probed[gl_WorkGroupID.x] = probed[gl_WorkGroupID.y]; }")
                                  .arg(declared.constants, declared.members, declared.packing)
                                  .toUtf8();
    const char* text = source.data();
    const gl::Object program(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text),
                             [](GLuint old) { glDeleteProgram(old); });
    const std::map<std::size_t, std::pair<std::size_t, bool>> sizeAndIsInteger{
        {GL_FLOAT, {4, false}},       {GL_FLOAT_VEC2, {8, false}},
        {GL_FLOAT_VEC3, {12, false}}, {GL_FLOAT_VEC4, {16, false}},
        {GL_FLOAT_MAT4, {64, false}}, {GL_BOOL, {4, true}},
        {GL_INT, {4, true}},          {GL_INT_VEC2, {8, true}},
        {GL_UNSIGNED_INT, {4, true}}, {GL_UNSIGNED_INT_VEC2, {8, true}}};

    LayoutLines members;
    std::size_t stride = 0;
    // Counting the members in the text makes it a GL error if the driver has dropped one after all.
    for (GLuint index = 0; index < declared.members.count(';') + declared.members.count(','); ++index) {
        const auto property = [&](GLenum name) {
            GLint value = 0;
            glGetProgramResourceiv(program.name(), GL_BUFFER_VARIABLE, index, 1, &name, 1, nullptr, &value);
            return static_cast<std::size_t>(value);
        };
        std::array<char, 256> name{};
        glGetProgramResourceName(program.name(), GL_BUFFER_VARIABLE, index, name.size(), nullptr, name.data());
        gl::requireNoErrors();
        const auto [size, isInteger] = sizeAndIsInteger.at(property(GL_TYPE));
        members.insert(describeMember(QString(name.data()).section('.', -1).section('[', 0, 0), property(GL_OFFSET),
                                      std::max(size, property(GL_ARRAY_SIZE) * property(GL_ARRAY_STRIDE)), isInteger));
        stride = property(GL_TOP_LEVEL_ARRAY_STRIDE);
    }
    return describeStruct(members, stride);
}

} // namespace

class ShaderLayoutTest : public QObject {
    Q_OBJECT

    const std::map<QString, QStringList> cpp_ = cppLayouts();
    std::map<QString, GlslStruct> glsl_;

private Q_SLOTS:
    void initTestCase() {
        gl::enableDebugOutput();
        glsl_ = findGlslStructs();
    }

    void layoutsMatch_data() {
        QTest::addColumn<QStringList>("expected");
        for (const auto& [name, lines] : cpp_)
            QTest::newRow(qPrintable(name)) << lines;
    }

    void layoutsMatch() {
        QFETCH(QStringList, expected);
        QVERIFY(glsl_.contains(QTest::currentDataTag()));
        const QStringList actual = glslLayout(glsl_.at(QTest::currentDataTag()));
        for (qsizetype line = 0; line < std::max(actual.size(), expected.size()); ++line)
            QCOMPARE(actual.value(line), expected.value(line));
    }

    void everyStructInABufferIsChecked() {
        for (const auto& [name, declared] : glsl_)
            QVERIFY2(cpp_.contains(name), qPrintable(name));
    }

    void shadersTakeBindingsAndLocationsFromCpp() {
        const QRegularExpression bareNumber(R"(binding *= *\d|location *= *\d+\) uniform)");
        for (const QString& file : shaderFiles({"*"}))
            QVERIFY2(
                !QString::fromStdString(orThrow(readFile(file.toStdString(), 100'000, "100 kB"))).contains(bareNumber),
                qPrintable(file));
    }
};

SWARD_SUITE(ShaderLayoutTest)

} // namespace sward::test

#include "shader_layout_test.moc"

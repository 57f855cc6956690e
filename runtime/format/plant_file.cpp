#include "runtime/format/plant_file.h"

#include "core/lsystem/syntax/limits.h"
#include "runtime/format/byte_stream.h"

#include <numeric>

namespace sward::runtime {
namespace {

constexpr FileType plantFileType{"SWARDPLT", ".plant file", 1};
constexpr std::uint64_t maxId = 1'000'000'000;
constexpr std::size_t maxListLength = 100'000;

using ImagePointer = std::shared_ptr<const Image>;

void writeValues(ByteWriter& out, const std::map<std::string, double>& values) {
    out.count(values.size());
    for (const auto& [name, value] : values) {
        out.text(name);
        out.number(value);
    }
}

std::map<std::string, double> readValues(ByteReader& in) {
    std::map<std::string, double> values;
    for (std::size_t left = in.length(maxListLength); left > 0; --left) {
        const std::string& name = in.text();
        values[name] = in.number({-1e300, 1e300});
    }
    return values;
}

void writeStages(ByteWriter& out, const StageGraph& graph) {
    out.count(graph.nodes.size());
    for (const Stage& stage : graph.nodes) {
        out.properties(stage);
        out.count(static_cast<std::uint64_t>(stage.species));
        writeValues(out, stage.values);
        out.array(stage.next);
    }
}

StageGraph readStages(ByteReader& in) {
    StageGraph graph;
    for (std::size_t left = in.length(StageGraph::maxNodes); left > 0; --left) {
        auto stage = in.properties<Stage>();
        stage.species = static_cast<int>(in.count(maxId));
        stage.values = readValues(in);
        stage.next = in.array<int>();
        in.require(!graph.find(stage.id) && stage.next.size() <= StageGraph::maxNodes, "a stage is listed twice");
        graph.nodes.push_back(std::move(stage));
    }
    for (const Stage& stage : graph.nodes)
        for (const int next : stage.next)
            in.require(graph.find(next) && graph.find(next)->kind != StageKind::Seed, "a link leads to no stage");
    in.require(graph.empty() || std::ranges::count(graph.nodes, StageKind::Seed, &Stage::kind) == 1,
               "its stages need one seed");
    return graph;
}

/// Images that `known` has are written as their index. Its first is null.
void writeImage(ByteWriter& out, const ImagePointer& image, std::vector<ImagePointer>& known) {
    const auto found = std::ranges::find(known, image);
    out.count(static_cast<std::uint64_t>(found - known.begin()));
    if (found != known.end())
        return;
    known.push_back(image);
    out.count(static_cast<std::uint64_t>(image->width));
    out.array(image->values);
}

ImagePointer readImage(ByteReader& in, std::vector<ImagePointer>& known) {
    if (const auto index = static_cast<std::size_t>(in.count(known.size())); index < known.size())
        return known[index];
    Image image;
    const auto width = static_cast<std::size_t>(in.count(maxImageSide));
    image.values = in.array<glm::u8vec4>();
    in.require(width > 0 && !image.values.empty() && image.values.size() % width == 0 &&
                   image.values.size() / width <= maxImageSide,
               "an image has the wrong size");
    image.width = static_cast<int>(width);
    image.height = static_cast<int>(image.values.size() / width);
    return known.emplace_back(std::make_shared<const Image>(std::move(image)));
}

void writeMesh(ByteWriter& out, const MeshAsset& mesh, std::vector<ImagePointer>& images) {
    out.number(mesh.metresPerUnit);
    out.raw(mesh.up);
    out.count(mesh.textures.size());
    for (const ImagePointer& texture : mesh.textures)
        writeImage(out, texture, images);
    out.count(mesh.objects.size());
    for (const MeshAsset::Object& object : mesh.objects) {
        for (const std::vector<glm::vec3>* values : {&object.positions, &object.normals, &object.tints})
            out.array(*values);
        out.array(object.uvs);
        out.array(object.materials);
        out.array(object.indices);
    }
}

MeshAsset::Object readObject(ByteReader& in, std::size_t materials) {
    MeshAsset::Object object;
    const auto readVectors = [&]<class Vector>(std::vector<Vector>& values, float min, float max) {
        values = in.array<Vector>();
        const auto isInRange = [=](Vector value) { return glm::clamp(value, min, max) == value; };
        in.require(values.size() == object.positions.size() && std::ranges::all_of(values, isInRange),
                   "a mesh has a bad vertex");
    };
    readVectors(object.positions, -1e15F, 1e15F);
    readVectors(object.normals, -1e15F, 1e15F);
    readVectors(object.tints, 0, 1);
    readVectors(object.uvs, -1e15F, 1e15F);
    object.materials = in.array<std::uint32_t>();
    object.indices = in.array<std::uint32_t>();
    in.require(object.materials.size() == object.positions.size() && object.indices.size() % 3 == 0 &&
                   std::ranges::all_of(object.materials, [&](std::uint32_t each) { return each < materials; }) &&
                   std::ranges::all_of(object.indices, [&](std::uint32_t each) { return each < object.uvs.size(); }),
               "a mesh has a bad index");
    return object;
}

std::shared_ptr<const MeshAsset> readMesh(ByteReader& in, std::vector<ImagePointer>& images) {
    MeshAsset mesh;
    mesh.metresPerUnit = static_cast<float>(in.number({1e-12, 1e12}));
    mesh.up = in.raw<glm::vec3>();
    const glm::vec3 axis = glm::abs(mesh.up);
    in.require(axis == axisX || axis == axisY || axis == axisZ, "a mesh has no up axis");
    for (std::size_t left = in.length(maxListLength); left > 0; --left)
        mesh.textures.push_back(readImage(in, images));
    for (std::size_t left = in.length(maxListLength); left > 0; --left)
        mesh.objects.push_back(readObject(in, mesh.textures.size()));
    return std::make_shared<const MeshAsset>(std::move(mesh));
}

template <class Edit>
void writeEdit(ByteWriter& out, const Edit& edit) {
    out.properties(edit);
    if constexpr (requires { edit.key; })
        out.raw(edit.key);
    if constexpr (requires { edit.points; })
        out.array(edit.points);
    if constexpr (requires { edit.host; }) {
        out.count(edit.host ? 1 : 0);
        if (edit.host)
            writeEdit(out, *edit.host);
    }
}

template <class Edit>
Edit readEdit(ByteReader& in) {
    auto edit = in.properties<Edit>();
    if constexpr (requires { edit.key; })
        edit.key = in.raw<std::uint64_t>();
    if constexpr (requires { edit.points; }) {
        edit.points = in.array<glm::dvec3>();
        const auto isInRange = [](glm::dvec3 point) {
            return glm::clamp(point, HandEdits::coordinates.min, HandEdits::coordinates.max) == point;
        };
        in.require(edit.points.size() <= HandEdits::maxPoints && std::ranges::all_of(edit.points, isInRange),
                   "a hand edit has a bad point");
    }
    if constexpr (requires { edit.host; })
        if (in.count(1) > 0)
            edit.host = readEdit<LimbHost>(in);
    return edit;
}

void writeEdits(ByteWriter& out, const HandEdits& edits) {
    for (const std::size_t count : {edits.bends.size(), edits.forces.size(), std::size_t{edits.crown.has_value()},
                                    edits.strokes.size(), edits.limbs.size()})
        out.count(count);
    forEachEdit(edits, [&](const auto& edit) { writeEdit(out, edit); });
    if (!edits.crown || edits.crown->mesh.empty())
        return;
    const MeshAsset& mesh = edits.crown->meshAsset ? *edits.crown->meshAsset : MeshAsset();
    out.array(trianglesInMetres(mesh));
}

HandEdits readEdits(ByteReader& in) {
    HandEdits edits;
    edits.bends.resize(in.length(HandEdits::maxCount));
    edits.forces.resize(in.length(HandEdits::maxCount));
    if (in.count(1) > 0)
        edits.crown.emplace();
    edits.strokes.resize(in.length(HandEdits::maxCount));
    edits.limbs.resize(in.length(HandEdits::maxCount));
    forEachEdit(edits, [&]<class Edit>(Edit& edit) { edit = readEdit<Edit>(in); });
    if (!edits.crown || edits.crown->mesh.empty())
        return edits;
    MeshAsset::Object object{.positions = in.array<glm::vec3>()};
    const auto isInRange = [](glm::vec3 corner) { return glm::clamp(corner, -1e15F, 1e15F) == corner; };
    in.require(object.positions.size() % 3 == 0 && std::ranges::all_of(object.positions, isInRange),
               "its crown has a bad triangle");
    object.indices.resize(object.positions.size());
    std::iota(object.indices.begin(), object.indices.end(), 0);
    edits.crown->meshAsset = std::make_shared<const MeshAsset>(MeshAsset{.objects = {std::move(object)}});
    return edits;
}

void writeSeedAndCuts(ByteWriter& out, const PlantFile& file) {
    out.count(file.seed ? 1 : 0);
    if (file.seed)
        out.raw(*file.seed);
    out.count(file.cuts.size());
    for (const Cut& cut : file.cuts)
        writeEdit(out, cut);
}

void readSeedAndCuts(ByteReader& in, PlantFile& file) {
    if (in.count(1) > 0)
        file.seed = in.raw<std::uint64_t>();
    for (std::size_t left = in.length(maxListLength); left > 0; --left)
        file.cuts.push_back(readEdit<Cut>(in));
}

} // namespace

std::string encodePlantFile(const PlantFile& file) {
    ByteWriter out(plantFileType);
    std::vector<ImagePointer> images{nullptr};
    writeValues(out, file.values);
    out.count(file.species.size());
    for (const PlantFile::Entry& species : file.species) {
        out.count(static_cast<std::uint64_t>(species.id));
        out.text(species.name);
        out.text(species.rules);
        writeStages(out, species.stages);
        out.count(species.assets.images.size());
        for (const auto& [path, image] : species.assets.images) {
            out.text(path);
            writeImage(out, image, images);
        }
        out.count(species.assets.meshes.size());
        for (const auto& [path, mesh] : species.assets.meshes) {
            out.text(path);
            writeMesh(out, *mesh, images);
        }
    }
    // The last two sections are optional.
    const bool hasSeedOrCuts = file.seed || !file.cuts.empty();
    if (hasSeedOrCuts || !file.edits->empty())
        writeEdits(out, *file.edits);
    if (hasSeedOrCuts)
        writeSeedAndCuts(out, file);
    return std::move(out).finish();
}

PlantFile decodePlantFile(std::string_view bytes) {
    ByteReader in(bytes, plantFileType);
    std::vector<ImagePointer> images{nullptr};
    PlantFile file{.values = readValues(in)};
    file.species.resize(in.length(StageGraph::maxNodes));
    in.require(!file.species.empty(), "it has no species");
    for (PlantFile::Entry& species : file.species) {
        species.id = static_cast<int>(in.count(maxId));
        species.name = in.text();
        species.rules = in.text();
        in.require(species.rules.size() <= lsys::maxRuleBytes, "its rules are too long");
        species.stages = readStages(in);
        for (std::size_t left = in.length(maxListLength); left > 0; --left) {
            const std::string& path = in.text();
            species.assets.images[path] = readImage(in, images);
        }
        for (std::size_t left = in.length(maxListLength); left > 0; --left) {
            const std::string& path = in.text();
            species.assets.meshes[path] = readMesh(in, images);
        }
    }
    if (!in.atEnd())
        file.edits.edit() = readEdits(in);
    if (!in.atEnd())
        readSeedAndCuts(in, file);
    in.finish();
    return file;
}

} // namespace sward::runtime

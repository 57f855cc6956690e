#include "core/base/text.h"
#include "core/export/common/formats.h"
#include "core/export/common/gltf_materials.h"
#include "core/system/heap.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward {

namespace {

constexpr const char* instancingExtension = "EXT_mesh_gpu_instancing";

template <class Items, class Projection>
auto extractAttribute(const Items& items, Projection projection) {
    std::vector<std::remove_cvref_t<decltype(std::invoke(projection, *items.begin()))>> values(items.size());
    std::ranges::transform(items, values.begin(), projection);
    return values;
}

void appendWeights(std::vector<float>& weights, const MorphBlend& blend, std::size_t targets) {
    for (std::size_t target = 0; target < targets; ++target)
        weights.push_back(blend.weightOf(target));
}

glm::vec3 baseColourOf(const ExportVertex& vertex) {
    return glm::min(vertex.colour * baseColourGain(vertex), 1.0F);
}

/// Writes the nodes, meshes and animations of a glTF asset. Methods that return an int return the glTF index.
class GltfWriter {
public:
    GltfWriter(ExportJob& job, GltfOptions options)
        : options_(options), document_(options.compresses), materials_(job, document_) {
        if (options.isForKitShaders)
            document_.shareVertexData();
    }

    void addNode(const ExportNode& node) {
        std::vector<float> weights;
        appendWeights(weights, node.defaultBlend, node.mesh->targetCount());
        if (!meshes_.contains(node.mesh))
            meshes_[node.mesh] = {addMesh(*node.mesh, weights), weights};
        const auto& [mesh, meshWeights] = meshes_[node.mesh];
        Json added{{"name", toValidUtf8(node.name)}, {"mesh", mesh}};
        if (weights != meshWeights)
            added["weights"] = weights;
        const auto& [position, rotation, scale] = node.transform;
        if (position != glm::vec3(0))
            added["translation"] = {position.x, position.y, position.z};
        if (rotation != identityRotation)
            added["rotation"] = {rotation.x, rotation.y, rotation.z, rotation.w};
        if (scale != glm::vec3(1))
            added["scale"] = {scale.x, scale.y, scale.z};
        if (!node.instances.empty())
            added["extensions"][instancingExtension]["attributes"] = addInstances(node);
        const int index = document_.add("nodes", std::move(added));
        addToScene(index, static_cast<std::size_t>(node.lod));
        for (const auto& [animation, track] : node.tracks)
            addChannel(index, toValidUtf8(animation), "weights", track.times,
                       addWeights(track, node.mesh->targetCount()));
        if (!node.translations.empty())
            addChannel(index, growthAnimation, "translation",
                       extractAttribute(node.translations, &TranslationTrack::value_type::first),
                       document_.addVectors(extractAttribute(node.translations, &TranslationTrack::value_type::second),
                                            GltfDocument::NoTarget));
    }

    std::vector<std::string> serialise() && {
        materials_.encodeImages();
        return std::move(document_).serialise(options_.isBinary);
    }

private:
    /// Each LOD is a scene of its own, so that a viewer shows only the first. MSFT_lod links them as well.
    void addToScene(int node, std::size_t lod) {
        Json& scene = document_.json()["scenes"][lod];
        scene["nodes"].push_back(node);
        if (lod == 0) {
            finestNode_ = static_cast<std::size_t>(node);
            return;
        }
        scene["name"] = fmt::format("LOD{}", lod);
        // A plant that is split into several meshes has no single node to link from.
        if (document_.json()["scenes"][0]["nodes"].size() == scene["nodes"].size() &&
            finestNode_ + lod == static_cast<std::size_t>(node)) {
            document_.useExtension("MSFT_lod");
            document_.json()["nodes"][finestNode_]["extensions"]["MSFT_lod"]["ids"].push_back(node);
        }
    }

    /// `precision` is that of the positions.
    Json addAttributes(const ExportPrimitive& source, float precision) {
        const auto add = [&](auto projection, float step) {
            return document_.addVectors(extractAttribute(source.vertices, projection), GltfDocument::Vertices, step);
        };
        const auto addShorts = [&]<class Projection>(Projection projection) {
            const auto values = extractAttribute(source.vertices, [&](const ExportVertex& vertex) {
                const auto value = glm::clamp(projection(vertex), 0.0F, 1.0F) * 65535.0F + 0.5F;
                return glm::vec<decltype(value)::length(), std::uint16_t>(value);
            });
            const auto components = static_cast<std::size_t>(values[0].length());
            return document_.addShorts({&values[0].x, values.size() * components}, components);
        };
        Json attributes{{"POSITION", document_.addVectors(extractAttribute(source.vertices, &ExportVertex::position),
                                                          GltfDocument::Vertices, precision, true)},
                        {"NORMAL", add(&ExportVertex::normal, 1e-3F)}};
        if (source.kind == ExportPrimitive::GrowingPlant) {
            const auto addTexCoords = [&](auto member) {
                return document_.addTexCoords(extractAttribute(source.vertices, member));
            };
            attributes.update({{"COLOR_0", addShorts([](const ExportVertex& vertex) {
                                    return glm::vec4(vertex.colour / maxColourGain, 1);
                                })},
                               {"TEXCOORD_0", addTexCoords(&ExportVertex::uv)},
                               {"TEXCOORD_1", addTexCoords(&ExportVertex::bend)},
                               {"TEXCOORD_2", addTexCoords(&ExportVertex::sway)},
                               {"TEXCOORD_3", addTexCoords(&ExportVertex::shading)}});
            return attributes;
        }
        attributes["TEXCOORD_0"] = add(&ExportVertex::uv, 2e-4F);
        // Grass has most of a scene's vertices, so its attributes are quantised to 16 bits.
        if (source.kind == ExportPrimitive::Grass) {
            attributes["COLOR_0"] = addShorts([](const ExportVertex& vertex) { return glm::vec4(vertex.colour, 1); });
            attributes["TEXCOORD_1"] = addShorts([](const ExportVertex& vertex) { return vertex.bend; });
            return attributes;
        }
        attributes["COLOR_0"] =
            options_.isForKitShaders
                ? add([](const ExportVertex& vertex) { return glm::min(vertex.colour, 1.0F); }, 1e-3F)
                : add(baseColourOf, 1e-3F);
        if (source.kind != ExportPrimitive::Ground) {
            attributes["TEXCOORD_1"] = add(&ExportVertex::bend, 4e-3F);
            attributes["TEXCOORD_2"] = add(&ExportVertex::sway, 4 * precision);
            attributes["TEXCOORD_3"] = add(&ExportVertex::shading, 8e-3F);
        }
        if (source.normalMap())
            attributes["TANGENT"] = document_.addVectors(source.computeTangents(), GltfDocument::Vertices, 1e-3F);
        return attributes;
    }

    Json addTarget(const ExportPrimitive& source, const MorphTarget& target, float precision) {
        Json added{{"POSITION", document_.addVectors(target.positions, GltfDocument::Vertices, precision, true)},
                   {"NORMAL", document_.addVectors(target.normals, GltfDocument::Vertices, 0.07F)}};
        std::vector<glm::vec3> colours = target.colours;
        for (std::size_t index = 0; index < colours.size(); ++index) {
            ExportVertex changed = source.vertices[index];
            changed.colour += colours[index];
            colours[index] = baseColourOf(changed) - baseColourOf(source.vertices[index]);
        }
        if (!colours.empty())
            added["COLOR_0"] = document_.addVectors(colours, GltfDocument::Vertices, 2e-3F);
        return added;
    }

    int addMesh(const ExportMesh& mesh, const std::vector<float>& weights) {
        enforceExportLimits(triangles_ += mesh.triangles(), 0, "export one species or one layer at a time");
        const float precision = std::min(mesh.bounds().radius() / 4000, 0.002F);
        Json added{{"name", toValidUtf8(mesh.name)}};
        if (!weights.empty())
            added["weights"] = weights;
        for (const ExportPrimitive& frontFaces : mesh.primitives) {
            std::optional<ExportPrimitive> doubled;
            const ExportPrimitive& source =
                frontFaces.litFromAbove ? doubled.emplace(frontFaces.withBackFaces()) : frontFaces;
            Json primitive{{"material", materials_.findOrAdd(source)},
                           {"indices", document_.addIndices(source.indices, source.vertices.size())},
                           {"attributes", addAttributes(source, precision)}};
            for (const MorphTarget& target : source.targets)
                primitive["targets"].push_back(addTarget(source, target, precision));
            added["primitives"].push_back(std::move(primitive));
        }
        return document_.add("meshes", std::move(added));
    }

    Json addInstances(const ExportNode& node) {
        using Instance = std::pair<NodeTransform, glm::vec3>;
        const auto add = [&](auto projection) {
            return document_.addVectors(extractAttribute(node.instances, projection), GltfDocument::NoTarget);
        };
        document_.useExtension(instancingExtension);
        return {{"TRANSLATION", add([](const Instance& each) { return each.first.position; })},
                {"ROTATION", add([](const Instance& each) {
                     const glm::quat rotation = each.first.rotation;
                     return glm::vec4(rotation.x, rotation.y, rotation.z, rotation.w);
                 })},
                {"SCALE", add([](const Instance& each) { return each.first.scale; })},
                {"_COLOR_0", add(&Instance::second)}};
    }

    /// Plants that differ only in timing share one accessor.
    int addWeights(const MorphTrack& track, std::size_t targets) {
        const auto [output, isNew] = weightAccessors_.try_emplace({targets, track.blends});
        if (isNew) {
            std::vector<float> weights;
            for (const MorphBlend& blend : track.blends)
                appendWeights(weights, blend, targets);
            output->second = document_.addFloats(weights, 1, GltfDocument::NoTarget, 0, false);
        }
        return output->second;
    }

    void addChannel(int node, const std::string& name, const char* path, const std::vector<float>& times, int output) {
        const int input = document_.addFloats(times, 1, GltfDocument::NoTarget, 0, true);
        Json& animation =
            document_.json()["animations"][animations_.try_emplace(name, animations_.size()).first->second];
        animation["name"] = name;
        const std::size_t sampler = animation["samplers"].size();
        animation["samplers"].push_back({{"input", input}, {"output", output}});
        animation["channels"].push_back({{"sampler", sampler}, {"target", {{"node", node}, {"path", path}}}});
    }

    GltfOptions options_;
    GltfDocument document_;
    GltfMaterials materials_;
    /// Index and default weights.
    std::map<ExportMeshPointer::weak_type, std::pair<int, std::vector<float>>, std::owner_less<>> meshes_;
    std::map<std::pair<std::size_t, std::vector<MorphBlend>>, int> weightAccessors_;
    std::map<std::string, std::size_t> animations_;
    std::size_t finestNode_ = 0;
    std::uint64_t triangles_ = 0;
};

std::vector<std::string> encodeParts(ExportJob& job, ExportScene scene, GltfOptions options) {
    constexpr std::uint64_t maxUnreturnedBytes = 8'000'000;
    GltfWriter writer(job, options);
    for (std::uint64_t freed = 0; ExportNode & node : scene) {
        throwIfStopped(job.stop());
        writer.addNode(node);
        freed += node.mesh.use_count() == 1 ? node.mesh->bytes() : 0;
        node = {};
        // Other threads made the plants' meshes, so this one's allocator cannot reuse their memory.
        if (freed > maxUnreturnedBytes) {
            returnFreedMemory();
            freed = 0;
        }
    }
    return std::move(writer).serialise();
}

} // namespace

std::string encodeGltf(ExportJob& job, ExportScene scene, GltfOptions options) {
    return concatenate(encodeParts(job, std::move(scene), options));
}

void addGltf(ExportJob& job, const std::filesystem::path& path, ExportScene scene, GltfOptions options) {
    const std::vector<std::string> parts = encodeParts(job, std::move(scene), options);
    job.files.addParts(path, std::vector<std::string_view>(parts.begin(), parts.end()));
}

} // namespace sward

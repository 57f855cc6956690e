#include "core/io/export/gltf_builder.h"

#include "core/base/text.h"
#include "core/io/png.h"
#include "core/plant/mesher.h"

#include <algorithm>
#include <fmt/format.h>
#include <sstream>
#include <tiny_gltf.h>
#include <utf8.h>

namespace sward {
namespace {

constexpr int noTarget = 0;

/// A name may come from a file's, which need not be UTF-8.
std::string validName(const std::string& name) {
    return utf8::replace_invalid(name);
}

} // namespace

void enforceExportLimits(std::uint64_t triangles, std::uint64_t bytes, std::string_view remedy) {
    if (triangles > maxTriangles)
        throw Fault(fmt::format("the export would have {} triangles, and the limit is {}; {}", withCommas(triangles),
                                withCommas(maxTriangles), remedy));
    if (bytes > maxExportBytes)
        throw Fault(fmt::format("the export would take {:.1f} GB, and the limit is 4 GB; {}",
                                static_cast<double>(bytes) / 1e9, remedy));
}

GltfBuilder::GltfBuilder() : model_(std::make_unique<tinygltf::Model>()) {
    model_->asset.version = "2.0";
    model_->asset.generator = "Sward " SWARD_VERSION;
    model_->buffers.emplace_back();
    model_->scenes.emplace_back();
    model_->defaultScene = 0;
}

GltfBuilder::~GltfBuilder() = default;

bool GltfBuilder::empty() const {
    return model_->nodes.empty();
}

int GltfBuilder::addView(std::span<const std::byte> bytes, int target) {
    std::vector<unsigned char>& data = model_->buffers[0].data;
    enforceExportLimits(triangles_, data.size() + bytes.size(), "export one species or one layer at a time");
    tinygltf::BufferView& view = model_->bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = bytes.size();
    view.target = target;
    data.resize((data.size() + bytes.size() + 3) / 4 * 4);
    std::memcpy(&data[view.byteOffset], bytes.data(), bytes.size());
    return static_cast<int>(model_->bufferViews.size()) - 1;
}

template <class T>
int GltfBuilder::addAccessor(std::span<const T> values, int target, bool withBounds) {
    constexpr std::size_t parts = sizeof(T) / 4;
    tinygltf::Accessor accessor;
    accessor.bufferView = addView(std::as_bytes(values), target);
    accessor.componentType =
        std::is_integral_v<T> ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
    accessor.type =
        std::array{TINYGLTF_TYPE_SCALAR, TINYGLTF_TYPE_VEC2, TINYGLTF_TYPE_VEC3, TINYGLTF_TYPE_VEC4}[parts - 1];
    accessor.count = values.size();
    if (withBounds) {
        const std::span numbers(reinterpret_cast<const float*>(values.data()), values.size() * parts);
        accessor.minValues = accessor.maxValues = {numbers.begin(), numbers.begin() + parts};
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            accessor.minValues[index % parts] = std::min<double>(accessor.minValues[index % parts], numbers[index]);
            accessor.maxValues[index % parts] = std::max<double>(accessor.maxValues[index % parts], numbers[index]);
        }
    }
    model_->accessors.push_back(std::move(accessor));
    return static_cast<int>(model_->accessors.size()) - 1;
}

int GltfBuilder::addTexture(const Image& picture, bool repeats) {
    const std::string png = orThrow(encodePng(picture));
    tinygltf::Image& image = model_->images.emplace_back();
    image.bufferView = addView(std::as_bytes(std::span(png)), noTarget);
    image.mimeType = "image/png";
    tinygltf::Sampler& sampler = model_->samplers.emplace_back();
    sampler.wrapS = sampler.wrapT = repeats ? TINYGLTF_TEXTURE_WRAP_REPEAT : TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
    tinygltf::Texture& texture = model_->textures.emplace_back();
    return texture.source = texture.sampler = static_cast<int>(model_->textures.size()) - 1;
}

int GltfBuilder::material(const GltfMaterial& material) {
    std::vector<tinygltf::Material>& materials = model_->materials;
    if (const auto known = std::ranges::find(materials, validName(material.name), &tinygltf::Material::name);
        known != materials.end())
        return static_cast<int>(known - materials.begin());
    tinygltf::Material& added = materials.emplace_back();
    added.name = validName(material.name);
    added.doubleSided = material.twoSided;
    added.alphaMode = material.cutOut ? "MASK" : "OPAQUE";
    added.pbrMetallicRoughness.metallicFactor = 0;
    added.pbrMetallicRoughness.roughnessFactor = material.roughness;
    if (material.texture)
        added.pbrMetallicRoughness.baseColorTexture.index = addTexture(*material.texture, material.repeats);
    if (material.normals) {
        added.normalTexture.index = addTexture(*material.normals, material.repeats);
        added.normalTexture.scale = material.relief;
    }
    return static_cast<int>(materials.size()) - 1;
}

int GltfBuilder::addMesh(const std::string& name, std::span<const Surface> surfaces) {
    const auto attribute = [this](const auto& values, bool withBounds = false) {
        return addAccessor(std::span(values), TINYGLTF_TARGET_ARRAY_BUFFER, withBounds);
    };
    tinygltf::Mesh mesh;
    mesh.name = validName(name);
    for (const Surface& surface : surfaces) {
        triangles_ += surface.indices.size() / 3;
        tinygltf::Primitive& primitive = mesh.primitives.emplace_back();
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.material = surface.material;
        primitive.indices = addAccessor(std::span(surface.indices), TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
        primitive.attributes = {{"POSITION", attribute(surface.positions, true)},
                                {"NORMAL", attribute(surface.normals)}};
        if (!surface.colours.empty())
            primitive.attributes["COLOR_0"] = attribute(surface.colours);
        if (!surface.uvs.empty())
            primitive.attributes["TEXCOORD_0"] = attribute(surface.uvs);
        if (!surface.tangents.empty())
            primitive.attributes["TANGENT"] = attribute(surface.tangents);
        for (const MorphTarget& target : surface.targets)
            primitive.targets.push_back(
                {{"POSITION", attribute(target.positions, true)}, {"NORMAL", attribute(target.normals)}});
        mesh.weights.resize(surface.targets.size());
    }
    if (!mesh.weights.empty())
        mesh.weights.back() = 1;
    model_->meshes.push_back(std::move(mesh));
    return static_cast<int>(model_->meshes.size()) - 1;
}

int GltfBuilder::addNode(const std::string& name, int mesh, const Placement& placement) {
    tinygltf::Node& node = model_->nodes.emplace_back();
    node.name = validName(name);
    node.mesh = mesh;
    if (placement.position != glm::vec3(0))
        node.translation = {placement.position.x, placement.position.y, placement.position.z};
    if (placement.rotation != noRotation)
        node.rotation = {placement.rotation.x, placement.rotation.y, placement.rotation.z, placement.rotation.w};
    if (placement.scale != 1)
        node.scale.assign(3, placement.scale);
    return model_->scenes[0].nodes.emplace_back(static_cast<int>(model_->nodes.size()) - 1);
}

void GltfBuilder::animate(int node, const std::string& animation, const MorphTrack& track) {
    const std::size_t targets =
        model_->meshes[static_cast<std::size_t>(model_->nodes[static_cast<std::size_t>(node)].mesh)].weights.size();
    std::vector<float> weights(track.times.size() * targets);
    for (std::size_t key = 0; key < track.times.size(); ++key)
        weights[key * targets + track.targets[key]] = 1;

    const auto known = std::ranges::find(model_->animations, animation, &tinygltf::Animation::name);
    tinygltf::Animation& clip = known == model_->animations.end() ? model_->animations.emplace_back() : *known;
    clip.name = animation;
    tinygltf::AnimationChannel& channel = clip.channels.emplace_back();
    channel.sampler = static_cast<int>(clip.samplers.size());
    channel.target_node = node;
    channel.target_path = "weights";
    tinygltf::AnimationSampler& sampler = clip.samplers.emplace_back();
    sampler.input = addAccessor(std::span(track.times), noTarget, true);
    sampler.output = addAccessor(std::span<const float>(weights), noTarget);
}

std::string GltfBuilder::serialise(bool binary) const {
    // tinygltf reports success on a full disk, so it writes to memory only.
    std::ostringstream stream;
    stream.exceptions(std::ios::badbit);
    if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(model_.get(), stream, !binary, binary))
        throw Fault("the glTF file could not be put together");
    return std::move(stream).str();
}

} // namespace sward

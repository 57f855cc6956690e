#include "core/export/common/gltf_document.h"

#include "core/export/common/export_scene.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <mutex>
#include <numeric>

namespace sward {

namespace {

constexpr const char* meshoptExtension = "EXT_meshopt_compression";
enum ComponentType { UnsignedShort = 5123, UnsignedInt = 5125, Float = 5126 };

void appendBase64(std::string& text, std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        const std::string_view group = bytes.substr(first, 3);
        std::uint32_t bits = 0;
        for (std::size_t index = 0; index < group.size(); ++index)
            bits |= std::uint32_t{static_cast<std::uint8_t>(group[index])} << (16 - 8 * index);
        for (std::size_t index = 0; index < 4; ++index)
            text += index <= group.size() ? digits[(bits >> (18 - 6 * index)) & 63U] : '=';
    }
}

} // namespace

GltfDocument::GltfDocument(bool compresses)
    : compresses_(compresses), json_{{"asset", {{"version", "2.0"}, {"generator", "Sward " SWARD_VERSION}}},
                                     {"scene", 0}} {
    // The extension needs version 1 of the index codec, which is not the library's default.
    static std::once_flag once;
    std::call_once(once, meshopt_encodeIndexVersion, 1);
}

int GltfDocument::add(const char* list, Json item) {
    json_[list].push_back(std::move(item));
    return static_cast<int>(json_[list].size()) - 1;
}

void GltfDocument::useExtension(const char* name, bool isRequired) {
    if (Json& used = json_["extensionsUsed"]; std::find(used.begin(), used.end(), name) != used.end())
        return;
    add("extensionsUsed", name);
    if (isRequired)
        add("extensionsRequired", name);
}

std::size_t GltfDocument::appendData(std::span<const std::byte> bytes) {
    enforceExportLimits(0, dataBytes_ + bytes.size(), "export one species or one layer at a time");
    std::string& padded = data_.emplace_back((bytes.size() + 3) / 4 * 4, '\0');
    std::ranges::copy(bytes, reinterpret_cast<std::byte*>(padded.data()));
    return std::exchange(dataBytes_, dataBytes_ + padded.size());
}

int GltfDocument::addBufferView(std::span<const std::byte> bytes, Target target) {
    Json view{{"buffer", 0}, {"byteOffset", appendData(bytes)}, {"byteLength", bytes.size()}};
    if (target != NoTarget)
        view["target"] = target;
    return add("bufferViews", std::move(view));
}

int GltfDocument::addCompressedView(std::span<const unsigned char> encoded, std::size_t count, std::size_t stride,
                                    Target target, const char* filter) {
    useExtension(meshoptExtension, true);
    Json view{{"buffer", 1}, {"byteOffset", decodedBytes_}, {"byteLength", count * stride}, {"target", target}};
    view["extensions"][meshoptExtension] = {{"buffer", 0},
                                            {"byteOffset", appendData(std::as_bytes(encoded))},
                                            {"byteLength", encoded.size()},
                                            {"byteStride", stride},
                                            {"count", count},
                                            {"mode", target == Indices ? "TRIANGLES" : "ATTRIBUTES"},
                                            {"filter", filter}};
    decodedBytes_ += (count * stride + 3) / 4 * 4;
    return add("bufferViews", std::move(view));
}

int GltfDocument::addVertexView(std::span<const std::byte> bytes, std::size_t stride, const char* filter) {
    if (!compresses_ && !sharesVertexData_)
        return addBufferView(bytes, Vertices);
    if (!compresses_) {
        const std::string_view values(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        const auto [latest, isNew] = vertexViews_.try_emplace(std::string(values.substr(0, stride)));
        if (!isNew) {
            if (const auto view = static_cast<std::size_t>(latest->second); data_[view].starts_with(values)) {
                json_["bufferViews"][view]["byteStride"] = stride;
                return latest->second;
            }
        }
        return latest->second = addBufferView(bytes, Vertices);
    }
    const std::size_t count = bytes.size() / stride;
    std::vector<unsigned char> encoded(meshopt_encodeVertexBufferBound(count, stride));
    encoded.resize(meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), bytes.data(), count, stride));
    return addCompressedView(encoded, count, stride, Vertices, filter);
}

int GltfDocument::addAccessor(int view, int componentType, std::size_t components, std::size_t count) {
    return add("accessors", {{"bufferView", view},
                             {"componentType", componentType},
                             {"count", count},
                             {"type", std::array{"SCALAR", "VEC2", "VEC3", "VEC4"}[components - 1]}});
}

int GltfDocument::addFloats(std::span<const float> values, std::size_t components, Target target, float precision,
                            bool withBounds) {
    std::vector<float> rounded;
    int view = 0;
    if (compresses_ && target == Vertices && precision > 0) {
        // The exponential filter: an 8-bit exponent over a 24-bit mantissa. One exponent for all compresses best.
        const float largest = std::abs(std::ranges::max(values, {}, [](float value) { return std::abs(value); }));
        const int exponent = std::max({std::ilogb(precision), std::ilogb(largest + 1e-30F) - 21, -100});
        std::vector<std::uint32_t> filtered;
        for (const float value : values) {
            const long mantissa = std::lround(std::ldexp(value, -exponent));
            rounded.push_back(std::ldexp(static_cast<float>(mantissa), exponent));
            filtered.push_back(static_cast<std::uint32_t>(exponent) << 24U |
                               (static_cast<std::uint32_t>(mantissa) & 0xFFFFFFU));
        }
        values = rounded;
        view = addVertexView(std::as_bytes(std::span(filtered)), 4 * components, "EXPONENTIAL");
    } else {
        view = target == Vertices ? addVertexView(std::as_bytes(values), 4 * components, "NONE")
                                  : addBufferView(std::as_bytes(values), target);
    }
    const int index = addAccessor(view, Float, components, values.size() / components);
    if (withBounds) {
        std::vector<float> min(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(components));
        std::vector<float> max = min;
        for (std::size_t at = 0; at < values.size(); ++at) {
            min[at % components] = std::min(min[at % components], values[at]);
            max[at % components] = std::max(max[at % components], values[at]);
        }
        json_["accessors"].back().update({{"min", min}, {"max", max}});
    }
    return index;
}

int GltfDocument::addShorts(std::span<const std::uint16_t> values, std::size_t components) {
    const int index = addAccessor(addVertexView(std::as_bytes(values), 2 * components, "NONE"), UnsignedShort,
                                  components, values.size() / components);
    json_["accessors"].back()["normalized"] = true;
    return index;
}

int GltfDocument::addTexCoords(const std::vector<glm::vec2>& values) {
    std::vector<glm::u16vec2> shorts;
    for (const glm::vec2 value : values) {
        if (glm::clamp(value, 0.0F, 1.0F) != value)
            return addVectors(values, Vertices);
        shorts.emplace_back(value * 65535.0F + 0.5F);
    }
    return addShorts({&shorts[0].x, 2 * shorts.size()}, 2);
}

int GltfDocument::addIndices(std::span<const std::uint32_t> indices, std::size_t vertexCount) {
    const bool isShort = vertexCount < UINT16_MAX;
    int view = 0;
    if (compresses_) {
        std::vector<unsigned char> encoded(meshopt_encodeIndexBufferBound(indices.size(), vertexCount));
        encoded.resize(meshopt_encodeIndexBuffer(encoded.data(), encoded.size(), indices.data(), indices.size()));
        view = addCompressedView(encoded, indices.size(), isShort ? 2 : 4, Indices, "NONE");
    } else if (isShort) {
        const std::vector<std::uint16_t> shorts(indices.begin(), indices.end());
        view = addBufferView(std::as_bytes(std::span(shorts)), Indices);
    } else {
        view = addBufferView(std::as_bytes(indices), Indices);
    }
    return addAccessor(view, isShort ? UnsignedShort : UnsignedInt, 1, indices.size());
}

std::vector<std::string> GltfDocument::serialise(bool binary) && {
    add("buffers", {{"byteLength", dataBytes_}});
    if (decodedBytes_ > 0)
        add("buffers", {{"byteLength", decodedBytes_}, {"extensions", {{meshoptExtension, {{"fallback", true}}}}}});
    std::vector<std::string> parts;
    if (!binary) {
        enforceExportLimits(0, dataBytes_ * 4 / 3, "export it as .glb");
        std::string uri = "data:application/octet-stream;base64,";
        appendBase64(uri, concatenate(std::exchange(data_, {})));
        json_["buffers"][0]["uri"] = std::move(uri);
        parts.push_back(json_.dump(2) + '\n');
        return parts;
    }
    std::string text = json_.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    std::string& header = parts.emplace_back("glTF");
    const auto appendWord = [&](std::size_t value) { appendRaw(header, static_cast<std::uint32_t>(value)); };
    appendWord(2);
    appendWord(28 + text.size() + dataBytes_);
    appendWord(text.size());
    header += "JSON" + text;
    appendWord(dataBytes_);
    header.append("BIN", 4);
    std::ranges::move(data_, std::back_inserter(parts));
    return parts;
}

std::string concatenate(std::vector<std::string> parts) {
    std::string whole;
    whole.reserve(std::transform_reduce(parts.begin(), parts.end(), std::size_t{0}, std::plus(),
                                        [](const std::string& part) { return part.size(); }));
    for (std::string& part : parts)
        whole += std::exchange(part, {});
    return whole;
}

} // namespace sward

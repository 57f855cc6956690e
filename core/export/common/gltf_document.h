#pragma once

#include "core/files/json_text.h"

#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

#include <map>
#include <span>
#include <string>
#include <vector>

namespace sward {

/// The JSON and the single buffer of a glTF 2.0 asset (Khronos). Methods that return an int return the glTF index.
class GltfDocument {
public:
    enum Target { NoTarget = 0, Vertices = 34962, Indices = 34963 };

    /// With `compresses`, vertex and index data use EXT_meshopt_compression.
    explicit GltfDocument(bool compresses);

    /// From now on, an attribute that is the start of an earlier one, as those of a plant's LODs often are, is not
    /// stored again.
    void shareVertexData() { sharesVertexData_ = true; }

    Json& json() { return json_; }
    int add(const char* list, Json item);
    void useExtension(const char* name, bool isRequired = false);

    int addBufferView(std::span<const std::byte> bytes, Target target);
    /// A compressed accessor is rounded to multiples of at most `precision`, unless that is 0.
    int addFloats(std::span<const float> values, std::size_t components, Target target, float precision,
                  bool withBounds);
    /// The values are normalised.
    int addShorts(std::span<const std::uint16_t> values, std::size_t components);
    /// As normalised shorts if all values are from 0 to 1, and otherwise as floats.
    int addTexCoords(const std::vector<glm::vec2>& values);
    int addIndices(std::span<const std::uint32_t> indices, std::size_t vertexCount);

    template <glm::length_t Length>
    int addVectors(const std::vector<glm::vec<Length, float>>& values, Target target, float precision = 0,
                   bool withBounds = false) {
        return addFloats({&values[0].x, values.size() * Length}, Length, target, precision, withBounds);
    }

    /// As `.glb`, or as `.gltf` with embedded data. The file is these parts in order; joining them doubles the memory.
    std::vector<std::string> serialise(bool binary) &&;

private:
    std::size_t appendData(std::span<const std::byte> bytes);
    int addVertexView(std::span<const std::byte> bytes, std::size_t stride, const char* filter);
    int addCompressedView(std::span<const unsigned char> encoded, std::size_t count, std::size_t stride, Target target,
                          const char* filter);
    int addAccessor(int view, int componentType, std::size_t components, std::size_t count);

    bool compresses_;
    bool sharesVertexData_ = false;
    Json json_;
    std::vector<std::string> data_; ///< By buffer view, each padded to 4 bytes.
    std::size_t dataBytes_ = 0;
    std::map<std::string, int> vertexViews_; ///< The latest that starts with this vertex.
    std::size_t decodedBytes_ = 0;           ///< Size of the fallback buffer that compressed views refer to.
};

/// Frees each part as it is copied, so that a large file is not held twice.
std::string concatenate(std::vector<std::string> parts);

} // namespace sward

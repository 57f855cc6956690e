#include "core/io/level_file.h"

#include "core/io/assets.h"
#include "core/io/bezier_surface.h"
#include "core/io/files.h"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>
#include <utf8.h>

#include <algorithm>

namespace sward {
namespace {

/// Without its textures, a material whose colour is left at white would glare.
constexpr glm::vec3 uncolouredGround{0.3F, 0.28F, 0.24F};

/// Nothing for the white or grey that stands for no colour.
std::optional<glm::vec3> diffuseOf(const aiMaterial& material) {
    aiColor3D colour(0.6F, 0.6F, 0.6F);
    material.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
    const glm::vec3 linear(colour.r, colour.g, colour.b);
    return linear.r == linear.g && linear.g == linear.b && linear.r >= 0.6F
               ? std::nullopt
               : std::optional(glm::clamp(linear, 0.0F, 1.0F));
}

void readPictures(Level& level, const aiScene& scene, const std::filesystem::path& folder) {
    std::map<std::string, std::shared_ptr<const Image>> known{{"", nullptr}};
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        aiString name;
        material->GetTexture(aiTextureType_DIFFUSE, 0, &name);
        const auto [entry, isNew] = known.try_emplace(name.C_Str());
        if (isNew) {
            // An embedded texture with no height is a file's bytes.
            const aiTexture* embedded = scene.GetEmbeddedTexture(name.C_Str());
            const Result<Asset> read =
                embedded && embedded->mHeight == 0
                    ? decodePicture({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth})
                    : readAsset(AssetKind::Picture, folder / name.C_Str());
            entry->second = read ? std::get<std::shared_ptr<const Image>>(*read)
                                 : std::make_shared<const Image>(placeholderImage());
            if (!read)
                level.unreadPictures.push_back(utf8::replace_invalid(entry->first));
        }
        level.pictures.push_back(entry->second);
    }
}

void addMesh(Level::Object& object, const aiMesh& mesh, const glm::mat4& transform, std::optional<glm::vec3> colour) {
    const auto first = static_cast<std::uint32_t>(object.positions.size());
    const glm::mat3 forNormals = glm::transpose(glm::inverse(glm::mat3(transform)));
    for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
        const glm::vec3 position =
            object.positions.emplace_back(transform * glm::vec4(glm::make_vec3(&mesh.mVertices[vertex].x), 1));
        if (!std::isfinite(position.x + position.y + position.z))
            throw Fault(fmt::format("the object '{}' has a vertex that is not a number", object.name));
        object.normals.push_back(
            mesh.mNormals ? normalisedOr(forNormals * glm::make_vec3(&mesh.mNormals[vertex].x), axisY) : axisY);
        object.colours.push_back(colour.value_or(uncolouredGround));
        const glm::vec3 painted = mesh.mColors[0] ? glm::make_vec3(&mesh.mColors[0][vertex].r) : glm::vec3(1);
        object.tints.push_back(colour.value_or(glm::vec3(1)) * glm::clamp(painted, 0.0F, 1.0F));
        object.materials.push_back(mesh.mMaterialIndex);
        const aiVector3D uv = mesh.mTextureCoords[0] ? mesh.mTextureCoords[0][vertex] : aiVector3D();
        object.uvs.push_back(std::isfinite(uv.x + uv.y) ? glm::vec2(uv.x, 1 - uv.y) : glm::vec2(0));
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        for (unsigned corner = 0; face.mNumIndices == 3 && corner < 3; ++corner)
            object.indices.push_back(first + face.mIndices[corner]);
}

Level levelOf(const aiScene& scene) {
    std::map<std::string, Level::Object> byName;
    std::vector<std::pair<const aiNode*, glm::mat4>> waiting{{scene.mRootNode, glm::mat4(1)}};
    while (!waiting.empty()) {
        const aiNode& node = *waiting.back().first;
        const glm::mat4 transform = waiting.back().second * glm::transpose(glm::make_mat4(&node.mTransformation.a1));
        waiting.pop_back();
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            const aiMesh& mesh = *scene.mMeshes[index];
            // Names are saved in the project, which is UTF-8.
            const std::string name =
                utf8::replace_invalid(std::string((node.mName.length > 0 ? node.mName : mesh.mName).C_Str()));
            byName[name].name = name;
            addMesh(byName[name], mesh, transform, diffuseOf(*scene.mMaterials[mesh.mMaterialIndex]));
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            waiting.emplace_back(child, transform);
    }
    Level level;
    for (auto& [name, object] : byName)
        if (!object.indices.empty())
            level.objects.push_back(std::move(object));
    return level;
}

} // namespace

Result<Level> readLevel(const std::filesystem::path& path, bool withPictures) {
    return attempt([&] {
        if (extensionOf(path) == ".s")
            return decodeBezierSurface(orThrow(readFile(path, std::size_t{2} << 20U, "2 MB")));
        constexpr auto formats = std::to_array<std::string_view>({".glb", ".gltf", ".obj", ".fbx"});
        if (std::ranges::count(formats, extensionOf(path)) == 0)
            throw Fault("a mesh must be a .glb, .gltf, .obj or .fbx file");
        // Assimp does not say why a file cannot be opened.
        orThrow(checkReadable(path, std::size_t{2} << 30U, "2 GB"));
        Assimp::Importer importer;
        importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 50);
        const aiScene* scene =
            importer.ReadFile(path.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                                 aiProcess_GenSmoothNormals | aiProcess_JoinIdenticalVertices);
        if (!scene || !scene->mRootNode)
            throw Fault(fmt::format("this is no readable mesh: {:.200}",
                                    utf8::replace_invalid(std::string(importer.GetErrorString()))));
        Level level = levelOf(*scene);
        if (level.objects.empty())
            throw Fault("this file holds no triangles");
        if (withPictures)
            readPictures(level, *scene, path.parent_path());
        return level;
    });
}

} // namespace sward

#include "core/export/common/grass_instances.h"

#include "core/base/text.h"
#include "core/export/common/plant_export.h"
#include "core/grass/atlas.h"
#include "core/grass/candidates.h"
#include "core/grass/tuft.h"
#include "core/scene/scatter_instance.h"

#include <fmt/format.h>

namespace sward {
namespace {

constexpr float rootBrightness = 0.3F;
/// Per square metre. Denser tufts only hide each other.
constexpr double maxTuftDensity = 24;
/// With fewer of its blades than this, a layer looks better as tufts.
constexpr double minBladeFraction = 1.0 / 3;

/// Rounds down to a quarter of an octave, so that a small edit elsewhere keeps the same roots.
double quantiseFraction(double fraction) {
    return std::exp2(std::floor(4 * std::log2(std::min(fraction, 1.0))) / 4);
}

ExportMeshPointer makeGrassMesh(const GrassLayer& layer, ExportPrimitive primitive, TexturePointer texture) {
    primitive.kind = ExportPrimitive::Grass;
    primitive.litFromAbove = true;
    primitive.material = {
        .name = "Grass " + layer.name, .texture = std::move(texture), .roughness = 1, .twoSided = true};
    return std::make_shared<const ExportMesh>(ExportMesh{layer.name, {std::move(primitive)}});
}

/// 1 m wide and high, facing +X.
Tuft unitTuft(const GrassLayer& layer) {
    Tuft tuft(layer, GrassRoot{});
    tuft.height = tuft.width = 1;
    tuft.facing = {1, 0};
    tuft.tilt = {0, 0};
    tuft.curve = {1.55 * layer.curl, 0};
    return tuft;
}

ExportMeshPointer buildBladeMesh(const GrassLayer& layer) {
    const Tuft blade = unitTuft(layer);
    ExportPrimitive primitive{.indices = {0, 1, 2, 1, 3, 2, 2, 3, 4}};
    for (const glm::vec2 corner :
         {glm::vec2(-1, 0), glm::vec2(1, 0), glm::vec2(-1, 0.6), glm::vec2(1, 0.6), glm::vec2(0, 1)})
        primitive.vertices.push_back({blade.bladeEdge(corner.x, corner.y),
                                      axisY,
                                      glm::vec3(corner.y > 0 ? 1 : rootBrightness),
                                      {(corner.x + 1) / 2, 1 - corner.y},
                                      {corner.y, 0}});
    return makeGrassMesh(layer, std::move(primitive), nullptr);
}

/// Generated atlas frames are so similar that one rotated mesh suffices; a user's image gets one mesh per frame.
std::vector<ExportMeshPointer> buildTuftMeshes(const GrassLayer& layer) {
    const AtlasSpec recipe(layer, 0);
    const auto texture = std::make_shared<const TextureSet>(TextureSet{.colours = recipe.build(), .alphaTested = true});
    const Tuft tuft = unitTuft(layer);
    std::vector<ExportMeshPointer> meshes;
    for (int first = 0; first < (layer.loadedImage ? recipe.frames : 1); ++first) {
        ExportPrimitive primitive;
        for (int quad = 0; quad < layer.quads; ++quad) {
            const auto frame = static_cast<float>((first + quad) % recipe.frames);
            for (const glm::vec2 corner : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1, 1)})
                primitive.vertices.push_back({tuft.corner(quad, layer.quads, 2 * corner.x - 1, corner.y, axisY),
                                              axisY,
                                              glm::vec3(corner.y > 0 ? 1 : rootBrightness),
                                              {(frame + corner.x) / static_cast<float>(recipe.frames), 1 - corner.y},
                                              {corner.y, 0}});
            primitive.addQuadIndices();
        }
        meshes.push_back(makeGrassMesh(layer, std::move(primitive), texture));
    }
    return meshes;
}

/// Fits one layer to a budget, and scatters its instances.
class LayerExporter {
public:
    LayerExporter(ExportJob& job, const GrassField& field, GrassMode mode)
        : job_(job), mode_(mode), count_(static_cast<double>(field.computeStats().count)),
          noun_(instanceNoun(field.layer())), grass_{field.layer()},
          species_(job.project.findSpecies(field.layer().species)) {
        GrassLayer& layer = grass_.layer;
        // A mesh cannot face the camera, so billboards and sprites are exported as crossed quads.
        if (layer.technique != GrassTechnique::Blades) {
            layer.quads = layer.technique == GrassTechnique::Crossed ? layer.quads : 3;
            layer.technique = GrassTechnique::Crossed;
        }
        fullLayer_ = layer;
        for (const VariantKey& variant : species_ ? VariantTable::layerVariants(*species_) : std::vector<VariantKey>())
            models_.push_back(createPlantModelOrThrow({*species_, job.project, variant.seed}, job.options.growth));
    }

    ExportBudget cost() {
        return instanceCost(species_ ? adultMesh(lod_) : buildGrassMeshes()[0]) * (count_ * keptFraction_);
    }

    /// Replaces any earlier fit.
    ExportBudget fitToBudget(const ExportBudget& budget) {
        GrassLayer& layer = grass_.layer = fullLayer_;
        lod_ = 0;
        keptFraction_ = 1;
        const auto fittingFraction = [&] { return 1 / budget.ratioOf(cost()); };
        isFitted_ = fittingFraction() < 1;
        if (species_) {
            while (lod_ < billboardLod && fittingFraction() < 1)
                ++lod_;
            keptFraction_ = quantiseFraction(fittingFraction());
        } else if (layer.technique == GrassTechnique::Blades && fittingFraction() >= minBladeFraction) {
            keptFraction_ = quantiseFraction(fittingFraction());
            layer.bladeWidth /= keptFraction_;
        } else if (isFitted_) {
            if (layer.technique == GrassTechnique::Blades) {
                layer.loadedImage.reset();
                layer.width = 1.2 * layer.height;
            }
            layer.technique = GrassTechnique::Crossed;
            layer.quads = 2;
            keptFraction_ = quantiseFraction(std::min(fittingFraction(), maxTuftDensity / layer.density));
            layer.width = std::clamp(1.9 / std::sqrt(layer.density * keptFraction_), layer.width,
                                     std::max(layer.width, layer.loadedImage ? 1.4 * layer.width : 3 * layer.height));
        }
        layer.density *= keptFraction_;
        return cost();
    }

    GrassInstances scatter(const ProgressReporter& reporter) {
        if (!species_)
            grass_.meshes = buildGrassMeshes();
        const ExportBudget& cost = grass_.cost =
            instanceCost(species_ ? adultMesh(lod_) : grass_.meshes[0]) * (count_ * keptFraction_);
        if (mode_ != GrassMode::DensityMap)
            enforceExportLimits(mode_ == GrassMode::Merged && !species_ ? static_cast<std::uint64_t>(cost.triangles)
                                                                        : 0,
                                static_cast<std::uint64_t>(cost.bytes),
                                "set a triangle budget, lower the density, or export a smaller area");
        // A lower density keeps a prefix of each cell's roots, which is evenly distributed.
        GrassLayer sampled = grass_.layer;
        if (constexpr double maxSamples = 20'000; mode_ == GrassMode::DensityMap)
            sampled.density *= std::min(maxSamples / (count_ * keptFraction_), 1.0);
        // Density is quantised to integer ranks. With few ranks, rounding would exceed the budget or leave nothing, so
        // round up and drop some of the roots at random.
        constexpr double ranksPerDensity = cellMetres * cellMetres * ranksPerCandidate;
        double fraction = 1;
        if (const double ranks = sampled.density * ranksPerDensity;
            ranks < 64 && (keptFraction_ < 1 || sampled.density < grass_.layer.density)) {
            sampled.density = std::ceil(ranks) / ranksPerDensity;
            fraction = ranks / std::max(std::ceil(ranks), 1.0);
        }
        const GrassField field(sampled, job_.inputs,
                               ExclusionMask::forGrass(job_.project, job_.inputs.sharedScatter()));
        const std::string activity = "Scattering " + sampled.name;
        field.forEachTileRoots([&](TileIndex tile, const std::vector<GrassRoot>& roots) {
            reporter.progress(std::max((tile.extent().min.y - field.extent().min.y) / field.extent().size().y, 0.0F),
                              activity);
            for (const GrassRoot& root : roots) {
                if (sample32(root.key, 25) >= (field.rootsAtVertices() ? keptFraction_ : fraction))
                    continue;
                const auto add = species_ ? &LayerExporter::addPlant : &LayerExporter::addTuft;
                if (mode_ == GrassMode::DensityMap)
                    (this->*add)({root.position, root.key, root.normal, {}, root.cover}, {});
                else
                    (this->*add)(root, field.siteAt(root.point()));
            }
        });
        const char* const detail = lod_ == billboardLod ? " as billboard crosses" : lod_ > 0 ? " at a lower LOD" : "";
        const std::string kept = formatCount(grass_.instances.size(), instanceNoun(sampled)) + detail;
        if (mode_ != GrassMode::DensityMap && isFitted_)
            reporter.warning(species_ && keptFraction_ == 1
                                 ? fmt::format("To fit the budget, '{}' has {}.", sampled.name, kept)
                                 : fmt::format("To fit the budget, '{}' was reduced from {} to {}.", sampled.name,
                                               formatCount(static_cast<std::uint64_t>(count_), noun_), kept));
        return std::move(grass_);
    }

private:
    std::vector<ExportMeshPointer> buildGrassMeshes() const {
        return grass_.layer.technique == GrassTechnique::Blades ? std::vector{buildBladeMesh(grass_.layer)}
                                                                : buildTuftMeshes(grass_.layer);
    }

    const ExportMeshPointer& adultMesh(int lod) {
        if (!adultMeshes_.contains(lod))
            adultMeshes_[lod] = buildStaticExportMesh({}, {}, models_[0], models_[0].timeline().end(), lod, 32);
        return adultMeshes_[lod];
    }

    ExportBudget instanceCost(const ExportMeshPointer& mesh) const {
        if (!mesh)
            return {0};
        const auto triangles = static_cast<double>(mesh->triangles());
        const bool isMergeable = mesh->primitives[0].litFromAbove;
        switch (mode_) {
        case GrassMode::Merged: return {triangles, isMergeable ? 62 * triangles : bytesPerNode};
        case GrassMode::Instanced: return {triangles, 52};
        case GrassMode::DensityMap: break;
        }
        return {triangles / 10, 0};
    }

    void addTuft(const GrassRoot& root, const Site& site) {
        const Tuft tuft(grass_.layer, root, site, job_.seconds());
        const float lean = glm::length(tuft.tilt);
        const glm::quat tilt =
            lean > 0 ? glm::angleAxis(lean, glm::vec3(tuft.tilt.y, 0, -tuft.tilt.x) / lean) : identityRotation;
        const bool isBlade = grass_.layer.technique == GrassTechnique::Blades;
        if (tuft.height > 0)
            grass_.instances.push_back({{root.position,
                                         tilt * glm::angleAxis(std::atan2(-tuft.facing.y, tuft.facing.x), axisY),
                                         {isBlade ? tuft.height : tuft.width, tuft.height, tuft.width}},
                                        isBlade ? axisY : unpackUpwardNormal(root.normal),
                                        tuft.rootColour,
                                        tuft.tipColour,
                                        sample32(root.key, 22),
                                        tuft.frame % grass_.meshes.size()});
    }

    /// Ages are quantised, so that instances share a few meshes.
    void addPlant(const GrassRoot& root, const Site& site) {
        constexpr double ageSteps = 4;
        const ScatterInstance plant(grass_.layer, root, models_.size());
        PlantModel& model = models_[plant.variant];
        const VariantMeshes adult{.lastPosition = model.timeline().end()};
        const double fraction = growthFraction(grass_.layer, root.key, site, job_.seconds());
        const double position = std::round(adult.positionOfFraction(std::round(fraction * ageSteps) / ageSteps));
        const auto [entry, isNew] = meshIndices_.try_emplace({plant.variant, position}, grass_.meshes.size());
        if (isNew) {
            if (!adultBounds_.contains(plant.variant))
                adultBounds_[plant.variant].bounds = orThrow(model.buildStaticMesh(adult.lastPosition)).bounds;
            const std::string name = fmt::format("{} seed {} age {:.3g}", species_->name, plant.variant + 1,
                                                 model.timeline().ageAtPosition(position));
            grass_.meshes.push_back(buildStaticExportMesh(name, species_->name, model, position, lod_, 128));
        }
        if (grass_.meshes[entry->second])
            grass_.instances.push_back({.transform = {root.position, glm::angleAxis(plant.rotation, axisY),
                                                      glm::vec3(plant.scaleOf(adultBounds_[plant.variant]))},
                                        .rank = sample32(root.key, 22),
                                        .mesh = entry->second});
    }

    ExportJob& job_;
    GrassMode mode_;
    double count_;
    std::string_view noun_;
    GrassInstances grass_;
    GrassLayer fullLayer_; ///< Before it is fitted.
    const Species* species_;
    std::vector<PlantModel> models_;
    bool isFitted_ = false;
    int lod_ = 0;
    double keptFraction_ = 1;
    std::map<int, ExportMeshPointer> adultMeshes_; ///< First variant only, by LOD.
    std::map<std::size_t, PlantMesh> adultBounds_; ///< By variant. Only `bounds` is set.
    std::map<std::pair<std::size_t, double>, std::size_t> meshIndices_;
};

} // namespace

std::string_view instanceNoun(const GrassLayer& layer) {
    if (layer.species != 0)
        return "plant";
    return layer.technique == GrassTechnique::Blades    ? "blade"
           : layer.technique == GrassTechnique::Sprites ? "sprite"
                                                        : "tuft";
}

std::vector<GrassInstances> buildGrassInstances(ExportJob& job, const ExportBudget& budget, GrassMode mode) {
    const std::vector<GrassField> fields = buildGrassFields(job.project, job.inputs);
    const auto runForLayer = [&](std::size_t index, const std::function<void()>& work) {
        const Species* species = job.project.findSpecies(fields[index].layer().species);
        species ? job.runForSpecies(*species, work) : work();
    };
    std::vector<LayerExporter> exporters;
    std::vector<ExportBudget> costs;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        job.reportProgress(0, "Counting " + fields[index].layer().name);
        runForLayer(index, [&] { costs.push_back(exporters.emplace_back(job, fields[index], mode).cost()); });
    }
    shareBudget(budget, costs, [&](std::size_t index, const ExportBudget& share) {
        runForLayer(index, [&] { costs[index] = exporters[index].fitToBudget(share); });
        return costs[index];
    });
    std::vector<GrassInstances> grassLayers;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        runForLayer(index, [&] {
            grassLayers.push_back(exporters[index].scatter(job.subReporter(index, fields.size())));
            // A chunk takes about 1.5 kB of text, and all chunks together may use 5% of the bytes.
            grassLayers.back().maxChunks = budget.bytes / (20 * 1500.0 * static_cast<double>(fields.size()));
        });
    }
    std::erase_if(grassLayers, [](const GrassInstances& grass) { return grass.instances.empty(); });
    return grassLayers;
}

} // namespace sward

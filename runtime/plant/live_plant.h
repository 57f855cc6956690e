#pragma once

#include "runtime/plant/mesh_stream.h"

namespace sward::runtime {

/// The start or the end of a stage.
struct StageEvent {
    std::string stage;
    bool isEnd;
};

/// A plant that a game grows and tends. Different plants may be used on different threads. A function that throws
/// `Error` leaves the plant as it was. Positions are in metres from the root, unless it says otherwise.
class LivePlant {
public:
    LivePlant(SpeciesPointer species, std::int64_t seed, const Limits& limits = {}, bool keepsPlantMesh = false);
    static LivePlant restore(SpeciesPointer species, std::string_view bytes, const Limits& limits = {},
                             bool keepsPlantMesh = false);
    std::string save() const { return encodeSaveFile(life_.state()); }

    const Life& life() const { return life_; }
    /// With a scheduler, `advance` leaves all growing to it.
    void setScheduler(std::shared_ptr<Scheduler> scheduler);
    void setLod(int lod);

    void advance(double seconds);
    /// Sets a param, "water" or "light".
    void set(const std::string& name, double value);
    /// Reads one of those, "age", or the number of organs of that name.
    double get(const std::string& name);
    /// Replaces all obstacles and neighbours.
    void setSurroundings(std::span<const Volume> volumes);

    /// The signal that ends the current stage, if it waits for one.
    std::optional<std::string> awaitedSignal() const;
    void signal(const std::string& name);
    void go(const std::string& stage);
    /// Returns each event once, in order.
    std::optional<StageEvent> pollStage();

    void cut(std::uint64_t id, double buds);
    /// `point` is in the units of `segments`.
    void cutAt(glm::vec3 point);
    /// Removes a leaf, flower or fruit, which then starts again as the bud that it grew from.
    void pick(std::uint64_t id);
    /// Picks all organs of the names in the list.
    void harvest(const std::string& organs);
    void trim(const Volume& volume, bool keepsInside, double buds);

    /// Before `height:` scales them.
    std::vector<StemSegment> segments() const;
    /// The metres in one unit of `segments`.
    double scale() const;
    /// The word that the plant has or is growing toward.
    std::string word() const;
    /// The mesh to draw. With a scheduler it may lag, and the call never waits.
    const MeshStream::View& view();
    /// What `view` last returned, or a newer mesh that another call has built.
    const MeshStream::View& lastView() const { return meshes_.view(); }
    /// `lastView` if there is a scheduler, and otherwise `currentView`.
    const MeshStream::View& drawnView() { return meshes_.hasScheduler() ? lastView() : currentView(); }
    /// The mesh of this moment. It waits for it if need be.
    const MeshStream::View& currentView() { return meshes_.buildNow(life_); }
    /// Against the mesh that is drawn.
    std::optional<Part> raycast(Ray ray, float stemMargin);
    /// Throws unless the species has it.
    void requireOrgan(const std::string& name) const;

private:
    /// The word that the plant has or is growing toward, with its skeleton.
    struct Target;

    LivePlant(Life life, bool keepsPlantMesh);
    /// Undoes `work` if it throws.
    void change(const std::function<void()>& work);
    void addEvents(std::span<const PlantEvent> events);
    /// Cuts at the parts that `find` returns.
    void addCuts(const Cut& cut, const std::function<std::vector<std::uint32_t>(PlantModel&, const Target&)>& find);
    /// The same for one part, which must still be there.
    void addCut(const Cut& cut, const std::function<std::uint32_t(PlantModel&, const Target&)>& find);
    /// Returns `work(model, builder, step)`, with the word of `step` derived.
    template <class Work>
    auto withWord(const Work& work) const;

    Life life_;
    std::shared_ptr<Grower> grower_;
    MeshStream meshes_;
    /// The changes of "water" and "light" that are too small to be events yet.
    std::map<std::string, double> pendingChanges_;
    std::size_t stageCursor_ = 0; ///< Two for each entry of the schedule that `pollStage` has passed.
};

} // namespace sward::runtime

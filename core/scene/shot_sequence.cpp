#include "core/scene/shot_sequence.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <set>

namespace sward {
namespace {

/// Frames the points from roughly human eye level: trees from below, flowers from slightly above.
Camera frameSinglePlant(std::span<const glm::vec3> points, double aspect) {
    const double height = std::ranges::max(points, {}, [](glm::vec3 point) { return point.y; }).y;
    Camera camera = frameCamera(
        points, aspect,
        {.eye = {5, glm::mix(2.2, -1.2, glm::smoothstep(0.0, 4.0, height)), 9}, .target = {0, 0, 0}, .fov = 32});
    camera.eye.y = std::max(camera.eye.y, std::min(camera.target.y, 0.12 * height));
    return camera;
}

ProjectSnapshot prepareProject(Project project, bool isSinglePlant) {
    if (isSinglePlant)
        project.terrain = studioTerrain();
    return std::make_shared<const Project>(std::move(project));
}

/// Start times of a single plant's events and cuts (pruning, drought...), when it may be larger than at the end.
std::vector<double> eventTimes(const Project& project, const GrowthSnapshot& growth) {
    std::vector<double> times;
    if (project.plants.size() != 1)
        return times;
    const Plant& plant = project.plants[0];
    const StageSchedule schedule = growth.scheduleOf(*project.findSpecies(plant.species), plant.events);
    for (const StageSchedule::Entry& entry : schedule.entries())
        if (entry.stage.isEvent())
            times.push_back(plant.sceneTime(entry.start));
    // Each time costs a mesh, so only the first cut of each second counts. A part starts to shrink before its cut.
    std::set<double> seconds;
    for (const Cut& cut : plant.cuts)
        if (!cut.regrows && seconds.insert(std::floor(cut.time)).second)
            times.push_back(plant.sceneTime(cut.time - GrowthTimeline::secondsToCut));
    return times;
}

} // namespace

Camera raiseAboveGround(Camera camera, const Ground& ground) {
    // Test only the nearer half of the sight line: the centre of a hilly scene may itself be underground.
    const auto isBuried = [&](double fraction) {
        const glm::vec3 point = glm::mix(camera.eye, camera.target, fraction);
        return ground.contains(xz(point)) && point.y < ground.heightAt(xz(point));
    };
    const auto isHidden = [&] { return std::ranges::any_of(std::array{0.0, 0.1, 0.2, 0.3, 0.4, 0.5}, isBuried); };
    if (!isHidden())
        return camera;
    const glm::dvec3 offset = camera.eye - camera.target;
    const glm::dvec3 horizontal = normalisedOr(glm::vec3(offset.x, 0, offset.z), axisZ);
    const auto tiltTo = [&](double pitch) {
        camera.eye =
            camera.target + glm::length(offset) * (horizontal * std::cos(pitch) + glm::dvec3(0, std::sin(pitch), 0));
    };
    constexpr double step = glm::radians(5.0);
    double pitch = std::asin(offset.y / glm::length(offset));
    while (pitch < glm::radians(70.0) && isHidden())
        tiltTo(pitch += step);
    // Add a margin, so that the view does not graze the slope.
    tiltTo(std::min(pitch + 3 * step, glm::radians(85.0)));
    return camera;
}

glm::ivec2 imageSizeOf(const Project& project) {
    return glm::round(project.room && project.shot.size == Shot().size ? project.room->size * Room::pixelsPerMetre
                                                                       : project.shot.size);
}

ShotKeyframe shotAt(const Project& project, double time, double duration, const Camera& camera) {
    Shot shot = project.shot;
    shot.turns = project.room ? 0 : shot.turns;
    return shot.evaluate(time, shot.endTime(duration, project.wind),
                         {.eye = camera.eye,
                          .target = camera.target,
                          .fov = camera.fov,
                          .hour = project.sky.hour,
                          .season = project.season.time});
}

ProjectSnapshot inSeasonOf(const ProjectSnapshot& project, const ShotKeyframe& keyframe) {
    const double season = keyframe.season > 1 ? glm::fract(keyframe.season) : keyframe.season;
    if (season == project->season.time)
        return project;
    Project changed = *project;
    changed.season.time = season;
    return std::make_shared<const Project>(std::move(changed));
}

ShotSequence::ShotSequence(Project project, ShotOptions options)
    : options_(std::move(options)), growthCache_(options_.growth) {
    for (ShotKeyframe& keyframe : options_.camera ? std::span(project.shot.keys) : std::span<ShotKeyframe>()) {
        keyframe.eye = options_.camera->eye;
        keyframe.target = options_.camera->target;
    }
    project_ = prepareProject(std::move(project), options_.isSinglePlant);
    ground_ = Ground::create(*project_);
    if (!ground_->problem().empty())
        throw Error(ground_->problem());
    // Age -1 builds only the adult meshes.
    sceneAt(project_, {0, -1});
    duration_ = growthCache_.snapshot().duration(*project_);
    frameSubject();
}

Scene ShotSequence::sceneAt(const ProjectSnapshot& project, const SceneTime& time) {
    const std::stop_token& stop = options_.growth.budget.stop;
    growthCache_.update(*project, time, stop);
    throwIfStopped(stop);
    if (const ScatterPointer& scatter = growthCache_.snapshot().scatter; scatter && !scatter->problem.empty())
        throw Error(scatter->problem);
    if (!growthCache_.snapshot().rejected.empty())
        throw Error(growthCache_.snapshot().rejectionMessage);
    for (const auto& [species, report] : growthCache_.snapshot().reports)
        for (const Diagnostic& diagnostic : report.diagnostics)
            if (diagnostic.severity == Severity::Error)
                throw Error(options_.locateError(diagnostic, *project_->findSpecies(species)));
    Scene scene = composeScene(project, ground_, growthCache_.snapshot(), time);
    scene.showsGround = showsGround_;
    return scene;
}

void ShotSequence::frameSubject() {
    // Include both the final and the initial positions, so that transplanted plants stay in view.
    const Scene grown = composeScene(project_, ground_, growthCache_.snapshot(), {std::numeric_limits<double>::max()});
    Bounds bounds = grown.bounds();
    bounds.add(composeScene(project_, ground_, growthCache_.snapshot(), {}).bounds());

    std::vector<glm::vec3> adultPoints;
    if (options_.isSinglePlant && project_->plants.size() == 1) {
        const Plant& plant = project_->plants[0];
        FlatArray<PosedVertex> adult = growthCache_.snapshot().findMeshes(plant.species)->adult().posedVertices(0);
        if (plant.maturity < 1)
            for (const PlacedPlant& young : sceneAt(project_, {std::numeric_limits<double>::max()}).plants)
                adult = young.posed.vertices();
        std::ranges::transform(adult, std::back_inserter(adultPoints), &PosedVertex::position);
        // Hide the ground if much of a single plant lies below it, as textbook fractal curves do.
        // One that is shaped by hand was shaped on the ground.
        const Bounds localBounds = boundsOf(adult);
        showsGround_ = !plant.edits->empty() || localBounds.empty() || localBounds.min.y > -0.2F * localBounds.max.y;
    }
    for (const double time :
         project_->camera ? std::vector<double>() : eventTimes(*project_, growthCache_.snapshot())) {
        for (const PlacedPlant& plant : sceneAt(project_, {time}).plants) {
            bounds.add(plant.posed.mesh->bounds, plant.transform);
            if (!adultPoints.empty())
                std::ranges::transform(plant.posed.vertices(), std::back_inserter(adultPoints), &PosedVertex::position);
        }
    }
    for (glm::vec3& point : adultPoints)
        point *= project_->plants[0].scale;
    if (options_.scaleFigure) {
        const std::optional<Camera>& given = options_.camera ? options_.camera : project_->camera;
        const glm::vec3 foot =
            scaleFigure_.emplace(grown.scaleFigurePosition(given ? glm::vec3(given->target) : bounds.centre()));
        if (!adultPoints.empty())
            adultPoints.insert(adultPoints.end(), {foot + 0.4F * axisX, foot + 1.8F * axisY});
    }
    // A turntable shows every side, so add rotated copies of the points.
    for (std::size_t index = 0, count = shot().turns != 0 ? adultPoints.size() : 0; index < count;
         index += count / 20'000 + 1)
        for (int eighth = 1; eighth < 8; ++eighth)
            adultPoints.push_back(glm::angleAxis(glm::radians(45.0F) * static_cast<float>(eighth), axisY) *
                                  adultPoints[index]);

    const double aspect = View{.size = size()}.aspect();
    camera_ = project_->camera.value_or(
        project_->room        ? frameRoom(*project_->room, aspect)
        : adultPoints.empty() ? raiseAboveGround(frameCamera(bounds, aspect, options_.framingCamera), *ground_)
                              : frameSinglePlant(adultPoints, aspect));
    if (options_.camera) {
        camera_.eye = options_.camera->eye;
        camera_.target = options_.camera->target;
    }
}

double ShotSequence::seconds() const {
    return shot().length > 0 ? shot().length : shot().endTime(duration_, project_->wind) - shot().from;
}

std::int64_t ShotSequence::frameCount() const {
    if (shot().endTime(duration_, project_->wind) < shot().from)
        throw Error(fmt::format("the shot ends at {} s, before it starts at {} s", shot().to, shot().from));
    const double count = std::max(std::round(seconds() * shot().fps), 1.0);
    if (count > maxFrames)
        throw Error(fmt::format("the timelapse would have {:.0f} frames, and the limit is {}; give it a shorter length",
                                count, withCommas(maxFrames)));
    return static_cast<std::int64_t>(count);
}

ShotSequence::ShotFrame ShotSequence::frame(std::int64_t number) {
    const double played = static_cast<double>(number) / shot().fps;
    const double timeScale =
        shot().length > 0 ? (shot().endTime(duration_, project_->wind) - shot().from) / shot().length : 1;
    ShotFrame result = stillFrame(shot().from + played * timeScale);
    result.scene.windTimeOffset = played * (1 - timeScale);
    return result;
}

ShotSequence::ShotFrame ShotSequence::stillFrame(std::optional<double> time) {
    const ShotKeyframe keyframe = shotAt(*project_, time.value_or(0), duration_, camera_);
    ShotFrame result{sceneAt(time ? inSeasonOf(project_, keyframe) : project_,
                             {time.value_or(std::numeric_limits<double>::max()), options_.age}),
                     {camera_, size()},
                     scaleFigure_};
    result.scene.time = time.value_or(duration_);
    if (time) {
        result.scene.applyKeyframe(keyframe);
        result.view.camera = keyframe.camera();
    }
    return result;
}

} // namespace sward

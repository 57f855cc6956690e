/* The Sward runtime: plants that grow, and answer the player, inside a game. MIT licence.
 *
 * A function that returns int returns 0 on success. After any failure, sward_last_error tells the cause, and the plant
 * is as it was. A function that takes `out` and `capacity` returns the size needed, and writes only if it fits; on
 * failure it returns 0.
 *
 * A species and a scheduler may be used from any thread, and a plant from one thread at a time. They may be freed in
 * any order. Texts are UTF-8. Positions are in metres from the plant's root, right-handed with +Y up. */

#ifndef SWARD_H
#define SWARD_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */

#include <stddef.h>
#include <stdint.h>

#if defined(SWARD_BUILDING) && defined(_WIN32)
#define SWARD_API __declspec(dllexport)
#elif defined(SWARD_BUILDING)
#define SWARD_API __attribute__((visibility("default"), used))
#else
#define SWARD_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SwardSpecies SwardSpecies;
typedef struct SwardPlant SwardPlant;
typedef struct SwardScheduler SwardScheduler;

/* Of this thread's last call that can fail. Empty if that call succeeded. */
SWARD_API const char* sward_last_error(void);

/* ---- Species ---- */

/* Reads a .plant file. NULL on failure. */
SWARD_API SwardSpecies* sward_species_load(const void* bytes, size_t size);
SWARD_API void sward_species_free(SwardSpecies* species);
/* Writes a .plant file, e.g. of a species that was bred. */
SWARD_API size_t sward_species_save(const SwardSpecies* species, void* out, size_t capacity);

/* What each plant may use before a call fails. */
typedef struct SwardLimits {
    uint32_t modules;   /* Default 1,000,000. */
    uint32_t triangles; /* Default 2,000,000. */
    uint32_t megabytes; /* Default 1024, while one step is built. It may lower the other two. */
    float seconds;      /* Default 5, for one call. */
} SwardLimits;

/* Applies to plants and species that are made from it afterwards. A 0 keeps the present limit. */
SWARD_API int sward_species_set_limits(SwardSpecies* species, const SwardLimits* limits);

enum { SWARD_NAME_SPECIES, SWARD_NAME_STAGE, SWARD_NAME_PARAM, SWARD_NAME_ORGAN };

/* Lists the names of one kind. NULL past the last. They live as long as the species or any of its plants. */
SWARD_API const char* sward_species_name(const SwardSpecies* species, int kind, size_t index);

/* Breeding. The same seed gives the same offspring, which is checked to grow. It has the stages, hand edits
 * and cuts of `species`. `strength` is from 0 to 1. A cross takes about half of its numbers from `other`. NULL on
 * failure. */
SWARD_API SwardSpecies* sward_species_mutate(const SwardSpecies* species, double strength, int64_t seed);
SWARD_API SwardSpecies* sward_species_cross(const SwardSpecies* species, const SwardSpecies* other, int64_t seed);

/* RGBA8, top row first. 0 x 0 if the material has no such texture. */
typedef struct SwardImage {
    uint32_t width, height;
    const uint8_t* texels;
} SwardImage;

/* The uniforms of the kits' plant shader. */
typedef struct SwardMaterial {
    float alpha_cutoffs[4];
    float relief;
    uint32_t is_two_sided;
    uint32_t repeats;
    uint32_t is_bark;   /* Needs no alpha test. */
    SwardImage colours; /* sRGB. */
    SwardImage normals;
    SwardImage properties; /* Emission / 4, roughness, translucency, and 1 - (paleness of the underside) / 2. */
} SwardMaterial;

/* One foliage atlas, then one material for each bark. The first call makes the textures, so call it while loading.
 * The texels live as long as the species. */
SWARD_API size_t sward_species_materials(const SwardSpecies* species, SwardMaterial* out, size_t capacity);

/* ---- Growing ---- */

/* At time 0 of its timeline. A seed of -1 is the one that was exported. NULL on failure. */
SWARD_API SwardPlant* sward_plant_create(const SwardSpecies* species, int64_t seed);
SWARD_API void sward_plant_free(SwardPlant* plant);
SWARD_API size_t sward_plant_save(const SwardPlant* plant, void* out, size_t capacity);
/* Grows the saved plant again. The rules may differ from those it was saved with in their numbers and their look.
 * NULL on failure. */
SWARD_API SwardPlant* sward_plant_restore(const SwardSpecies* species, const void* bytes, size_t size);

SWARD_API int sward_plant_advance(SwardPlant* plant, double seconds);
SWARD_API double sward_plant_time(const SwardPlant* plant);
/* In growth steps, from -1. */
SWARD_API double sward_plant_age(const SwardPlant* plant);

/* "water" or "light", from 0 to 1, or a param, from now on. Changes of water or light reach the plant, and its save,
 * once they add up to 0.02 or reach 0 or 1, so they can be set in every frame. */
SWARD_API int sward_plant_set(SwardPlant* plant, const char* name, double value);
/* Reads "age", a param, or the number of organs of that name. "water" and "light" are what reaches the plant, with the
 * stage's share; "water setting" and "light setting" are the values last set. */
SWARD_API int sward_plant_get(SwardPlant* plant, const char* name, double* value);

enum { SWARD_SPHERE, SWARD_BOX };

typedef struct SwardVolume {
    uint32_t shape;
    float centre[3];
    float size[3];   /* The full extent, so a sphere may be an ellipsoid. */
    float rotation;  /* About +Y, in degrees. */
    float leaf_area; /* In square metres. Above 0 it is a neighbour's foliage, which shades; otherwise it is solid. */
} SwardVolume;

/* Replaces the plant's obstacles and neighbours, from its next step on. Each change is saved, so call it seldom. */
SWARD_API int sward_plant_set_surroundings(SwardPlant* plant, const SwardVolume* volumes, size_t count);
/* The plant's foliage, to move and pass to its neighbours. */
SWARD_API int sward_plant_crown(SwardPlant* plant, SwardVolume* crown);

/* ---- Stages ---- */

/* The texts of these three are valid until the next call of one of them on that plant. */

SWARD_API const char* sward_plant_stage(SwardPlant* plant);
/* The signal that the current stage waits for, or NULL. */
SWARD_API const char* sward_plant_awaited_signal(SwardPlant* plant);
/* Returns, once each and in order, the stages that have started or ended since the last call; then NULL. */
SWARD_API const char* sward_plant_poll_stage(SwardPlant* plant, int* ended);

/* Ends the current wait. Fails if it does not wait for that signal. */
SWARD_API int sward_plant_signal(SwardPlant* plant, const char* name);
/* Heads for that stage once the current one is over, by the fewest links, or directly if none lead there. Waits on the
 * way end at once. */
SWARD_API int sward_plant_go(SwardPlant* plant, const char* stage);

/* ---- Picking and cutting ---- */

typedef struct SwardPart {
    uint64_t id;       /* Stays the same as it grows, e.g. from bud to flower to fruit, and after a restore. */
    float position[3]; /* An organ's centre, or where the ray hit. */
    float size;        /* An organ's length, or a stem's radius. */
    float colour[3];   /* Linear. */
    float values[4];   /* The module's first parameters. */
    uint32_t reserved;
    const char* organ;  /* The organ's name, "stem" or "polygon". */
    const char* module; /* The module that draws it, or "" if a hand edit added it. All its parts share an id. */
} SwardPart;

/* Returns 1 and the nearest part of the drawn mesh, without wind; 0 if there is none; -1 on failure. Stems count as
 * `margin` thicker. */
SWARD_API int sward_plant_raycast(SwardPlant* plant, const float* origin, const float* direction, float margin,
                                  SwardPart* hit);
/* Lists the organs of that name, or all if it is NULL. */
SWARD_API size_t sward_plant_organs(SwardPlant* plant, const char* name, SwardPart* out, size_t capacity);

/* Removes a leaf, flower or fruit, which then starts again as the bud that it grew from. */
SWARD_API int sward_plant_pick(SwardPlant* plant, uint64_t id);
/* Picks all organs of these names, separated by commas. */
SWARD_API int sward_plant_harvest(SwardPlant* plant, const char* organs);
/* Cuts off the part and all that it carries. On average, `buds` (0 to 8) sprout behind the cut. */
SWARD_API int sward_plant_cut(SwardPlant* plant, uint64_t id, double buds);
/* Cuts the stem nearest to the point, with 2 buds. The point is in the units of sward_plant_segments. */
SWARD_API int sward_plant_cut_at(SwardPlant* plant, float x, float y, float z);
/* Cuts off what is inside the volume, or if `inverted` what is outside it. */
SWARD_API int sward_plant_trim(SwardPlant* plant, const SwardVolume* volume, int inverted, double buds);

typedef struct SwardCapsule {
    float from[3], to[3];
    float radius;
} SwardCapsule;

/* Up to 32 capsules around the thickest stems of the drawn mesh, the largest first. */
SWARD_API size_t sward_plant_colliders(SwardPlant* plant, SwardCapsule* out, size_t capacity);

/* A segment is 7 floats, as `sward derive --segments` prints it: from, to and width, before `height:` scales them.
 * The sizes are in segments. */
SWARD_API size_t sward_plant_segments(const SwardPlant* plant, float* out, size_t capacity);
/* The metres in one unit of the segments. 0 on failure. */
SWARD_API double sward_plant_scale(const SwardPlant* plant);
/* The word that the plant has or is growing toward, as `sward derive` prints it, with a final NUL. */
SWARD_API size_t sward_plant_word(const SwardPlant* plant, char* out, size_t capacity);

/* ---- Drawing ---- */

/* A scheduler builds the meshes of its plants ahead of time, so that advancing and drawing them never waits. Without
 * one, each is built when it is first needed. With 0 threads, call sward_scheduler_run in each frame. */
SWARD_API SwardScheduler* sward_scheduler_create(uint32_t threads);
SWARD_API void sward_scheduler_free(SwardScheduler* scheduler);
/* Works for that long, and overruns by a part of one mesh at most. Returns 1 if work is left, 0 if not, -1 on failure.
 */
SWARD_API int sward_scheduler_run(SwardScheduler* scheduler, double seconds);
/* The time that it has worked so far, over all threads. */
SWARD_API double sward_scheduler_busy_seconds(const SwardScheduler* scheduler);
/* `scheduler` may be NULL. If its work on the plant fails, so does sward_plant_advance, until an event changes the
 * plant. */
SWARD_API int sward_plant_set_scheduler(SwardPlant* plant, SwardScheduler* scheduler);

enum { SWARD_LOD_COUNT = 3, SWARD_KEYFRAME_TEXTURE_WIDTH = 2048 };

/* The LOD of the meshes to come. */
SWARD_API int sward_plant_set_lod(SwardPlant* plant, int lod);

typedef struct SwardFrame {
    uint32_t revision;   /* When it changes, fetch the surfaces and the keyframes again. 0 until there is a mesh. */
    float keyframe;      /* Within one revision, only this and `is_current` change. */
    uint32_t is_current; /* 0 while the mesh lags behind the plant. */
    uint32_t keyframe_count;
    uint32_t texture_height;
    float keyframe_limits[4];
    float min[3], max[3]; /* Bounds over all keyframes, without wind. */
} SwardFrame;

/* Call it in each frame. The three functions below it return the mesh that it described, until the next call that
 * advances, changes or queries the plant. */
SWARD_API int sward_plant_frame(SwardPlant* plant, SwardFrame* frame);

typedef struct SwardSurface {
    uint32_t material, vertex_count, index_count;
} SwardSurface;

/* As swardGrowVertex in the kits' shaders reads it. */
typedef struct SwardVertex {
    float position[3], normal[3]; /* Relative to the joint. */
    float colour[3];              /* Linear, and may exceed 1. */
    float uv[2];
    float joint[2];
    float uv_per_pose[2];
    float flags[2];
} SwardVertex;

SWARD_API size_t sward_plant_surfaces(const SwardPlant* plant, SwardSurface* out, size_t capacity);
/* Triangles are anticlockwise from the front. `sizes` is the room in the arrays, and must be enough. */
SWARD_API int sward_plant_read_surface(const SwardPlant* plant, size_t surface, SwardVertex* vertices,
                                       uint32_t* indices, const SwardSurface* sizes);
/* An RGBA float texture, of SWARD_KEYFRAME_TEXTURE_WIDTH by `texture_height`. The sizes are in floats. */
SWARD_API size_t sward_plant_keyframes(const SwardPlant* plant, float* out, size_t capacity);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif

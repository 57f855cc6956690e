#pragma once

// The numbers by which C++ and the shaders address each other. Shaders `#import` this file: see
// cmake/EmbedShaders.cmake. tests/render/shader_layout_test.cpp checks the structs that they share.

namespace sward {

// A pass may bind anything to `PassUnit` and `PassBuffer`.
enum TextureUnit { GroundUnit, ShadowUnit, PassUnit, WindUnit, TrampleUnit, ClusterWindUnit, SiteUnit };
enum PlantTextureUnit { NormalsUnit = SiteUnit + 1 };
enum SolidTextureUnit { BaseColourUnit = NormalsUnit + 1, RoughnessUnit };
enum PostTextureUnit { DepthUnit = NormalsUnit + 1, SecondInputUnit };
enum ShadowTextureUnit { TerrainShadowUnit = SecondInputUnit + 1, SkyVisibilityUnit };
enum SkyTextureUnit { SkyViewUnit = SkyVisibilityUnit + 1, CloudCoverageUnit, AerialUnit, EmissionUnit };
enum DeferredTextureUnit { BackgroundUnit = EmissionUnit };
enum MaterialTextureUnit { SplatUnit = EmissionUnit + 1, GroundAtlasUnit };
enum ImageUnit { OutputImage, InputImage, NormalsImage, DepthsImage, RasterImage };
enum UniformBlock { FrameBlock, LayerBlock, GroundBlock, WindBlock, LightBlock, ShadowBlock, FoliageBlock };
enum PassBlock { GrassShadingBlock = FoliageBlock + 1, RasterBlock, DrawBlock };

// Storage buffer bindings. OpenGL guarantees only eight, so programs reuse all but the last three.
enum CommonBuffer { PassBuffer, GroundIndexBuffer = 5, GroundDataBuffer, RasterTargetBuffer };
enum GrassBuffer { GrassInstancesBuffer, CommandsBuffer, RootsBuffer, OrderBuffer };
enum ScatterBuffer { TilesBuffer = CommandsBuffer + 1, AreasBuffer, PaintBuffer };
enum SortBuffer { BucketsBuffer = RootsBuffer };
enum PlantBuffer { PosesBuffer, OffsetsBuffer, PlantInstancesBuffer, HighlightBuffer, DrawsBuffer };
enum PoseBuffer { VerticesBuffer = OffsetsBuffer + 1, RolesBuffer, PositionsBuffer };
enum SearchBuffer { AbsentBuffer, NodesBuffer, LinksBuffer, PresentBuffer, ResultsBuffer };

// Uniform locations, one enum for each family of programs. Any program may also have `CascadeUniform`.
enum ProjectionUniform { CascadeUniform = 8 };
enum PlantUniform { BundlesUniform, MorphRangeUniform };
enum PoseUniform { VertexRangeUniform, PoseBatchUniform, PoseTimeUniform, HasRolesUniform };
enum SearchUniform { CubeUniform, DepthUniform, RoleUniform, CountUniform };
enum GrassUniform { MinCoverageUniform, LodUniform, VerticesUniform, SortStageUniform };
enum RasterUniform { ClearCountUniform, DispatchUniform = CascadeUniform };
enum WindUniform { MeanWindUniform };
enum SpriteUniform { SwayUniform, RoomSizeUniform };
enum TerrainUniform { FarGrassUniform, GridQuadsUniform, SoilUniform, CanopyFitUniform, SkirtUniform };
enum BackdropUniform { BackdropCoverUniform = SkirtUniform + 1, BackdropShapeUniform };
enum SolidUniform { SolidMaterialUniform = SkirtUniform + 1, EmissionUniform };
enum GroundMaterialUniform { GroundLayerCountUniform = CascadeUniform + 1, GroundLayersUniform };
enum WaterUniform { WaterColourUniform };
enum FoliageUniform { SplatRangeUniform, SplatWeightUniform };
enum MarchUniform { StepsUniform };
enum CapsuleUniform { FromUniform, ToUniform, CapsuleQuadsUniform, AlbedoUniform };
enum PictureUniform { PictureBaseUniform, PictureAcrossUniform };
enum LineUniform { ScreenSizeUniform, OutlineUniform };
enum SkyUniform { SkyOptionsUniform, HdriUniform };
enum PostUniform { OcclusionUniform, LensUniform, UpsampleUniform, WeightUniform };
enum OutputUniform { TransparentUniform, ToneMapUniform, GainUniform, SaturationUniform };

enum AttributeLocation { PositionAttribute, UvAttribute, TintAttribute, JointAttribute, NormalAttribute };

/// What a sample of the G-buffer is. Each grass layer has a value of its own.
enum SampleKind { MeshSampleKind, TwoSidedSampleKind, ImpostorSampleKind, ShadedSampleKind, FirstGrassSample };
inline constexpr unsigned maxDeferredLayers = 64;
inline constexpr int maxDeferredSamples = 4;

inline constexpr unsigned rasterHeaderWords = 8;
/// A draw of the compute rasteriser with fewer groups than this is run in several copies, which share out the rows.
inline constexpr unsigned minRasterGroups = 2048;
inline constexpr unsigned maxRasterCopies = 32;
/// With alpha to coverage, a fragment that covers less is discarded.
inline constexpr float minSampleCoverage = 0.1F;
/// The mean of the coverages at which four samples are set, so that alpha-tested grass is as dense as the default.
inline constexpr float grassAlphaCutoff = (minSampleCoverage + 0.25F + 0.5F + 0.75F) / 4;

inline constexpr int maxCascades = 4;
/// The shadow map of the nearby grass follows the cascades.
inline constexpr int grassCascade = maxCascades;
inline constexpr unsigned grassLodCount = 3;
/// After the LODs' lists comes that of the shadow casters.
inline constexpr unsigned grassListCount = grassLodCount + 1;
inline constexpr unsigned maxBladeSegments = 8; ///< Each further LOD has half as many.
inline constexpr unsigned instancesPerBatch = 128;
inline constexpr unsigned impostorsPerBundle = 64;

// Compute work group sizes.
inline constexpr unsigned gatherGroupSize = 64;
inline constexpr unsigned sortGroupSize = 128;
inline constexpr unsigned splatGroupSize = 64;
inline constexpr unsigned rasterGroupSize = 128;
/// With more, shared memory limits how many groups run at once; with fewer, too many threads wait for their setup.
inline constexpr unsigned rasterGroupTriangles = 64;
inline constexpr unsigned morphGroupSize = 256;
inline constexpr unsigned imageGroupSide = 8;

} // namespace sward

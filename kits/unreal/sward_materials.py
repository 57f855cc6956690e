"""Builds the materials of plants and grass: a parent for each kind of surface, and its instances for each mesh."""

import unreal

from sward_assets import Assets, Content, Json, asset_name, edited
from sward_graph import Graph, Library, Pin, custom_code

# The indices of a growing plant's custom data.
GROWTH_DATA: tuple[str, ...] = ("Start", "Rate", "Maturity", "Keyframe")
PIXEL_OUTPUTS: dict[str, int] = {"Mask": 1, "WorldNormal": 3, "Rough": 1, "Occlusion": 1, "Transmitted": 3, "Emitted": 3}


def placement_inputs(graph: Graph) -> dict[str, Pin]:
    """In a vertex shader, Unreal's local space is that of the instance."""
    def point(x: float, y: float, z: float) -> dict[str, Pin]:
        return {"": graph.node(unreal.MaterialExpressionConstant3Vector, constant=unreal.LinearColor(x, y, z, 1))}

    def axis(x: float, y: float, z: float) -> Pin:
        return graph.connect(graph.node(unreal.MaterialExpressionTransform,
                                        transform_source_type=unreal.MaterialVectorCoordTransformSource.TRANSFORMSOURCE_LOCAL,
                                        transform_type=unreal.MaterialVectorCoordTransform.TRANSFORM_WORLD), point(x, y, z))

    spaces = unreal.MaterialPositionTransformSource
    root = graph.connect(graph.node(unreal.MaterialExpressionTransformPosition, transform_source_type=spaces.TRANSFORMPOSSOURCE_LOCAL,
                                    transform_type=spaces.TRANSFORMPOSSOURCE_WORLD), point(0, 0, 0))
    camera = graph.node(unreal.MaterialExpressionCameraPositionWS)
    return {
        "Root": root, "AxisX": axis(1, 0, 0), "AxisY": axis(0, 1, 0), "AxisZ": axis(0, 0, 1),
        "ToCamera": graph.connect(graph.node(unreal.MaterialExpressionSubtract), {"A": camera, "B": root}),
        "MeshPosition": graph.node(unreal.MaterialExpressionPreSkinnedPosition),
        "Seconds": graph.node(unreal.MaterialExpressionTime),
        "WindStrength": graph.scalar("WindStrength", 1),
        "CullDistance": graph.scalar("CullDistance"),
    }


def mesh_inputs(graph: Graph, uv_channels: int) -> dict[str, Pin]:
    inputs = {f"Uv{index}": graph.node(unreal.MaterialExpressionTextureCoordinate, coordinate_index=index) for index in range(uv_channels)}
    return {**inputs, "MeshColour": graph.with_alpha(graph.node(unreal.MaterialExpressionVertexColor))}


def paint_inputs(graph: Graph, default: unreal.Texture2D) -> dict[str, Pin]:
    return {"ShapeMap": graph.texture("ShapeMap", default), "TintMap": graph.texture("TintMap", default),
            "PaintExtent": graph.vector("PaintExtent")}


def growth_inputs(graph: Graph, default: unreal.Texture2D) -> dict[str, Pin]:
    inputs = {name: graph.texture(name, default) for name in ("Keyframes", "Timing")}
    inputs.update(KeyframeCount=graph.scalar("KeyframeCount", 1), KeyframeLimits=graph.vector("KeyframeLimits"),
                  GrowthSeconds=graph.scalar("GrowthSeconds"))
    for index, name in enumerate(GROWTH_DATA):
        # An instance without custom data of its own takes its component's.
        component = graph.node(unreal.MaterialExpressionScalarParameter, parameter_name=name, use_custom_primitive_data=True,
                               primitive_data_index=index)
        inputs[name] = graph.connect(graph.node(unreal.MaterialExpressionPerInstanceCustomData, data_index=index), {"": component})
    return inputs


class Materials:
    """Builds each material when it is first needed."""

    def __init__(self, assets: Assets, scene: Json) -> None:
        self._assets = assets
        self._scene = scene
        self._parents: dict[str, unreal.Material] = {}

    def name_of(self, index: int) -> str:
        return str(self._scene["materials"][index]["name"])

    def instance(self, form: Json, index: int, layer: Json) -> unreal.MaterialInstanceConstant:
        """One of a mesh's materials. `layer` is empty for a placed plant."""
        source = self._scene["materials"][index]
        scalars = {"CullDistance": layer.get("cullDistance", 0)}
        vectors = {"AlphaCutoffs": source["alphaCutoffs"]}
        textures = {name: self._assets.texture(f"textures/{source[name.lower()]}", content, source["repeats"])
                    for name, content in (("Colours", Content.COLOUR), ("Normals", Content.LINEAR), ("Properties", Content.BYTES))
                    if source[name.lower()]}
        if layer:
            vectors.update(PaintExtent=layer["paint"]["extent"])
            textures.update(ShapeMap=self._assets.texture(layer["paint"]["shape"], Content.BYTES),
                            TintMap=self._assets.texture(layer["paint"]["tint"], Content.BYTES))
        if source["grass"]:
            kind = "Grass"
            scalars.update(Pliancy=layer["pliancy"])
        elif index == form.get("impostor", {}).get("material"):
            kind = "Impostor"
            scalars.update(PlantHeight=form["height"], Views=form["impostor"]["views"], Translucency=form["impostor"]["translucency"])
            vectors.update(Sphere=form["impostor"]["sphere"])
        else:
            kind = "Foliage" if source["twoSided"] or source["alphaCutoffs"][0] > 0 else "Bark"
            scalars.update(PlantHeight=form["height"], Relief=source["normalStrength"])
        if growth := form.get("growth"):
            kind = "Growing" + kind
            scalars.update(KeyframeCount=growth["keyframeCount"], GrowthSeconds=growth["seconds"])
            vectors.update(KeyframeLimits=growth["limits"])
            textures.update(Keyframes=self._assets.texture(growth["texture"], Content.BYTES),
                            Timing=self._assets.texture(growth["timing"], Content.BYTES))

        if kind not in self._parents:
            self._parents[kind] = self._build_parent(kind)
        instance = self._assets.find_or_create(asset_name(form["mesh"]), f"MI_{source['name']}", unreal.MaterialInstanceConstant,
                                               unreal.MaterialInstanceConstantFactoryNew())
        Library.set_material_instance_parent(instance, self._parents[kind])
        for name, number in scalars.items():
            Library.set_material_instance_scalar_parameter_value(instance, name, number)
        for name, numbers in vectors.items():
            Library.set_material_instance_vector_parameter_value(instance, name, unreal.LinearColor(*numbers))
        for name, texture in textures.items():
            Library.set_material_instance_texture_parameter_value(instance, name, texture)
        Library.update_material_instance(instance)
        return instance

    def _build_parent(self, kind: str) -> unreal.Material:
        graph = Graph(self._assets, f"M_{kind}")
        is_thin = not kind.endswith("Bark")
        models = unreal.MaterialShadingModel
        # Unreal reverses only tangent-space normals on back faces, which would undo a leaf's bend out of the crown.
        edited(graph.material, two_sided=is_thin, tangent_space_normal=False, dithered_lod_transition=True,
               used_with_instanced_static_meshes=True,
               blend_mode=unreal.BlendMode.BLEND_MASKED if is_thin else unreal.BlendMode.BLEND_OPAQUE,
               shading_model=models.MSM_TWO_SIDED_FOLIAGE if is_thin else models.MSM_DEFAULT_LIT)
        white = self._assets.texture("textures/default.white.png", Content.COLOUR)
        flat = self._assets.texture("textures/default.flat.png", Content.BYTES)

        vertex = placement_inputs(graph)
        varyings = {"ShadedNormal": 3, "ColourAndSky": 4, "SurfaceUv": 2}
        pixel = {"Colours": graph.texture("Colours", white), "Tint": graph.vector("Tint", 1), "AlphaCutoffs": graph.vector("AlphaCutoffs")}
        if kind == "Grass":
            shaders = "grass_vertex", "grass_pixel"
            vertex.update(mesh_inputs(graph, 2), Pliancy=graph.scalar("Pliancy", 1), **paint_inputs(graph, flat))
            pixel.update(Translucency=graph.scalar("Translucency", 0.5))
        elif kind == "Impostor":
            shaders = "impostor_vertex", "impostor_pixel"
            vertex.update(PlantHeight=graph.scalar("PlantHeight", 1), Sphere=graph.vector("Sphere"), Views=graph.scalar("Views", 8))
            varyings = {"FirstUvs": 4, "LastUvs": 4, "PlantX": 3, "PlantZ": 3}
            pixel.update(Normals=graph.texture("Normals", flat), Translucency=graph.scalar("Translucency"))
        else:
            grows = kind.startswith("Growing")
            shaders = "growing_vertex" if grows else "plant_vertex", "plant_pixel"
            vertex.update(mesh_inputs(graph, 4), MeshNormal=graph.node(unreal.MaterialExpressionPreSkinnedNormal),
                          PlantHeight=graph.scalar("PlantHeight", 1))
            vertex.update(growth_inputs(graph, flat) if grows else paint_inputs(graph, flat))
            pixel.update(Normals=graph.texture("Normals", flat), Properties=graph.texture("Properties", flat), Relief=graph.scalar("Relief", 1),
                         FaceSign=graph.node(unreal.MaterialExpressionTwoSidedSign), NormalsFaceCamera=graph.constant(float(grows)),
                         FromCamera=graph.node(unreal.MaterialExpressionWorldPosition,
                                               world_position_shader_offset=unreal.WorldPositionIncludedOffsets.WPT_CAMERA_RELATIVE))

        offset = graph.custom(shaders[0], custom_code(self._assets, self._scene["wind"], shaders[0]), vertex, varyings)
        for name in varyings:
            pixel[name] = graph.connect(graph.node(unreal.MaterialExpressionVertexInterpolator), {"": Pin(offset.node, name)})
        albedo = graph.custom(shaders[1], custom_code(self._assets, self._scene["wind"], shaders[1]), pixel, PIXEL_OUTPUTS)

        outputs = unreal.MaterialProperty
        graph.output(outputs.MP_WORLD_POSITION_OFFSET, offset)
        graph.output(outputs.MP_BASE_COLOR, albedo)
        graph.output(outputs.MP_SPECULAR, graph.scalar("Specular", 0.3))
        for target, name in ((outputs.MP_OPACITY_MASK, "Mask"), (outputs.MP_NORMAL, "WorldNormal"), (outputs.MP_ROUGHNESS, "Rough"),
                             (outputs.MP_AMBIENT_OCCLUSION, "Occlusion"), (outputs.MP_SUBSURFACE_COLOR, "Transmitted"),
                             (outputs.MP_EMISSIVE_COLOR, "Emitted")):
            graph.output(target, Pin(albedo.node, name))
        return graph.finish()

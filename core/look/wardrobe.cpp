#include "core/look/wardrobe.h"

#include "core/base/memo.h"
#include "core/base/mipmaps.h"
#include "core/look/bark.h"
#include "core/look/leaf.h"
#include "core/look/organ_shapes.h"

namespace sward {
namespace {

using lsys::OrganForm;
using PicturePointer = std::shared_ptr<const Image>;

PicturePointer orPlaceholder(const PicturePointer& picture) {
    static const auto placeholder = std::make_shared<const Image>(placeholderImage());
    return picture ? picture : placeholder;
}

/// `own`, with whichever of its images are given in their place.
TexturePointer dressedIn(const TexturePointer& own, const PicturePointer& colours, const PicturePointer& normals) {
    static Memo<std::tuple<TexturePointer, PicturePointer, PicturePointer>, TexturePointer> made(32);
    if (!colours && !normals)
        return own;
    return made.get({own, colours, normals}, [&] {
        Texture texture = own && !colours ? *own : Texture();
        if (colours) {
            texture.colours = withoutFringe(*colours);
            texture.cutOut = std::ranges::any_of(colours->values, [](glm::u8vec4 texel) { return texel.a < 128; });
        }
        if (normals)
            texture.normals = withoutFringe(*normals);
        return std::make_shared<const Texture>(std::move(texture));
    });
}

} // namespace

void Wardrobe::setCard(std::size_t organ, BakedCard card) {
    cards_[organ] = std::move(card);
    organShapes_.clear();
}

std::shared_ptr<const Level> Wardrobe::meshOrPlaceholder(const std::string& path) const {
    static const auto placeholder = std::make_shared<const Level>(placeholderMesh());
    return files_.mesh(path) ? files_.mesh(path) : placeholder;
}

TexturePointer Wardrobe::textureOf(const lsys::Organ& organ, std::size_t index) const {
    switch (organ.form) {
    case OrganForm::Blade: return leafTexture(organ);
    case OrganForm::Ball: return nullptr;
    case OrganForm::Mesh: return dressedIn(nullptr, meshOrPlaceholder(organ.file)->picture, nullptr);
    case OrganForm::Card: break;
    }
    return cards_.contains(index) ? cards_.at(index).texture
                                  : dressedIn(nullptr, orPlaceholder(files_.picture(organ.image)), nullptr);
}

Shape Wardrobe::build(std::size_t index, int coarseness) const {
    lsys::Organ organ = program_->organs[index];
    const TexturePointer texture = textureOf(organ, index);
    // A blade that arches would be a mere chord with one row.
    organ.detail = std::max(organ.detail >> coarseness, std::abs(organ.droop) > 60 ? std::min(organ.detail, 3) : 0);
    const auto width = static_cast<float>(organ.width / organ.size());
    if (organ.form == OrganForm::Ball)
        return ballShape(organ);
    if (organ.form == OrganForm::Mesh)
        return importedShape(*meshOrPlaceholder(organ.file), organ.length > 0 ? 1 : 0, width);

    const float proportion = organ.form == OrganForm::Blade ? proportionOf(organ)
                                                            : static_cast<float>(texture->colours.width) /
                                                                  static_cast<float>(texture->colours.height);
    Rectangle extent =
        cards_.contains(index) ? cards_.at(index).extent : Rectangle{{-proportion / 2, 0}, {proportion / 2, 1}};
    if (organ.length > 0)
        extent = {extent.min / extent.size().y, extent.max / extent.size().y};
    if (width > 0)
        extent = {{-width / 2, extent.min.y}, {width / 2, extent.max.y}};
    // A material's own picture may fill more of a leaf than the outline does.
    const bool mayBeCovered =
        std::ranges::any_of(program_->materials, [](auto& each) { return !each.texture.empty(); });
    return sheetShape(organ, extent, mayBeCovered && organ.form == OrganForm::Blade ? Texture() : *texture);
}

ShapePointer Wardrobe::shapeOfOrgan(std::size_t organ, int coarseness) {
    ShapePointer& shape = organShapes_[{organ, coarseness}];
    return shape ? shape : shape = std::make_shared<const Shape>(build(organ, coarseness));
}

ShapePointer Wardrobe::shapeOfStems(std::size_t material) {
    const std::string& path = program_->palette[material].mesh;
    if (path.empty())
        return nullptr;
    ShapePointer& shape = stemShapes_[material];
    if (!shape) {
        Shape fitted = importedShape(*meshOrPlaceholder(path), 1, 1);
        for (PlantVertex& vertex : fitted.vertices)
            vertex.position -= fitted.centre - axisY / 2.0F;
        shape = std::make_shared<const Shape>(std::move(fitted));
    }
    return shape;
}

Finish Wardrobe::finishOf(const lsys::Material& material, std::string name, const TexturePointer& own,
                          bool thin) const {
    const PicturePointer colours = material.texture.empty() ? nullptr : orPlaceholder(files_.picture(material.texture));
    return {.name = std::move(name),
            .texture = dressedIn(own, colours, files_.picture(material.normals)),
            .roughness = static_cast<float>(material.roughness),
            .translucency = thin ? static_cast<float>(material.translucency) : 0,
            .glow = static_cast<float>(material.glow),
            .relief = static_cast<float>(material.relief),
            .thin = thin};
}

Finish Wardrobe::finishOfOrgan(std::size_t organ, std::size_t material) const {
    const lsys::Organ& worn = program_->organs[organ];
    const lsys::Material& stuff = program_->palette[material];
    Finish finish = finishOf(stuff, stuff.name + " " + worn.name,
                             worn.form == OrganForm::Ball ? barkTexture(stuff.bark) : textureOf(worn, organ),
                             worn.form != OrganForm::Ball);
    // A file's mesh may be open, so both its sides are drawn; but it may as well be solid.
    if (worn.form == OrganForm::Mesh && !stuff.given.contains("translucency"))
        finish.translucency = 0;
    return finish;
}

Finish Wardrobe::finishOfStems(std::size_t material) const {
    const lsys::Material& stuff = program_->palette[material];
    return finishOf(stuff, stuff.name,
                    stuff.mesh.empty() ? barkTexture(stuff.bark)
                                       : dressedIn(nullptr, meshOrPlaceholder(stuff.mesh)->picture, nullptr),
                    false);
}

Finish Wardrobe::finishOfPolygons(std::size_t material) const {
    Finish finish =
        finishOf(program_->palette[material], program_->palette[material].name + " polygons", nullptr, true);
    finish.texture = nullptr;
    return finish;
}

} // namespace sward

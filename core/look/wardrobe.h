#pragma once

#include "core/look/linked_looks.h"
#include "core/look/shape.h"

namespace sward {

/// A drawing as a picture, seen from above the turtle's back.
struct BakedCard {
    TexturePointer texture;
    Rectangle extent; ///< In metres.
};

struct Garment {
    ShapePointer shape;
    Finish finish;
};

/// Turns the organs and materials of some rules into shapes and finishes, each when it is first worn.
class Wardrobe {
public:
    Wardrobe(std::shared_ptr<const lsys::Program> program, LinkedLooks files)
        : program_(std::move(program)), files_(std::move(files)) {}

    const lsys::Material& material(std::size_t index) const { return program_->palette[index]; }
    const LinkedLooks& files() const { return files_; }

    /// Until it is given, a card of a drawing shows a placeholder.
    void setCard(std::size_t organ, BakedCard card);

    /// With half the rows for each level of `coarseness`.
    ShapePointer shapeOfOrgan(std::size_t organ, int coarseness = 0);

    std::vector<Garment> garmentsOfOrgan(std::size_t organ, std::size_t material, int coarseness);
    /// For a material whose stems are a file's mesh. It is one long and one wide.
    std::vector<Garment> garmentsOfStems(std::size_t material);

    Finish finishOfTubes(std::size_t material) const;
    Finish finishOfPolygons(std::size_t material) const;

private:
    std::shared_ptr<const Level> meshOrPlaceholder(const std::string& path) const;
    TexturePointer textureOf(const lsys::Organ& organ, std::size_t index) const;
    /// A `sheet` is a leaf, a card or a polygon.
    Finish finishOf(const lsys::Material& material, std::string name, const TexturePointer& own, bool sheet) const;
    std::vector<Garment> garmentsOfFile(const Shape& mesh, const lsys::Material& material,
                                        const std::string& name) const;
    Shape build(std::size_t index, int coarseness) const;

    std::shared_ptr<const lsys::Program> program_;
    LinkedLooks files_;
    std::map<std::size_t, BakedCard> cards_;
    std::map<std::pair<std::size_t, int>, ShapePointer> organShapes_;
    std::map<std::size_t, ShapePointer> stemShapes_;
};

} // namespace sward

#pragma once

// Elementary functions that give the same bits on every platform, which those of the C libraries do not. Whatever
// decides a plant's word must use them, since a last bit can turn a rule's condition. They are nearly always correctly
// rounded.

namespace sward::portable {

struct SineAndCosine {
    double sine;
    double cosine;
};

// Angles are in radians.

/// Several times as fast as `sin` and `cos`, but only within 3e-16 of them, for angles below a million.
SineAndCosine sinCos(double angle);
double sin(double angle);
double cos(double angle);
double asin(double x);
double acos(double x);
double atan2(double y, double x);

double exp(double x);
float exp(float x);
double log(double x);
double pow(double x, double y);

} // namespace sward::portable

// A fading surface is drawn at those pixels whose lot lies in a range.
layout(location = 6) flat in vec2 lotsShown;

bool isFadedOut() {
    float lot = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    return lot < lotsShown.x || lot >= lotsShown.y;
}

#include "render/gl/headless_context.h"
#include "tests/support/suite.h"

int main(int argc, char** argv) {
    const auto context = sward::gl::openHeadlessContext();
    if (!context)
        qFatal("%s", context.error().message.c_str());
    return sward::test::runSuites(argc, argv);
}

#include "tests/support/suite.h"

int main(int argc, char** argv) {
    return sward::test::runSuites(argc, argv);
}

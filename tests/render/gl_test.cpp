#include "core/files/files.h"
#include "tests/render/render_fixture.h"
#include "tests/support/suite.h"

namespace sward::test {

class GlTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // Without its filter, NVIDIA's notices would count as errors.
    void initTestCase() { gl::enableDebugOutput(); }

    void dispatchRunsEachThreadOnce() {
        const std::string source = "#version 450 core\nlayout(local_size_x = 2) in;\n" +
                                   orThrow(readFile("shaders/common/dispatch.glsl", 10'000, "10 kB")) + R"(
            layout(std430, binding = 0) buffer Runs { uint runs[]; };
            void main() {
                if (threadIndex() < uint(runs.length()))
                    atomicAdd(runs[threadIndex()], gl_NumWorkGroups.x <= 65535u ? 1u : 100u);
            })";
        const char* text = source.c_str();
        const gl::Object program(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text),
                                 [](GLuint old) { glDeleteProgram(old); });
        glUseProgram(program.name());
        for (const std::size_t groups : {1U, 65'535U, 65'536U, 200'001U}) {
            std::vector<GLuint> runs(2 * groups);
            gl::Buffer buffer;
            buffer.upload(runs);
            buffer.bindStorage(0);
            gl::dispatch(groups);
            glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
            runs = buffer.read<GLuint>(runs.size());
            gl::requireNoErrors();
            QCOMPARE(std::ranges::count(runs, 1U), std::ssize(runs));
        }
        glUseProgram(0);
    }

    void anUploadNeverReusesAStorageBufferThatShadersMayStillRead() {
        gl::Buffer buffer;
        buffer.upload(std::array{1});
        const GLuint first = buffer.name();
        buffer.upload(std::array{2});
        QCOMPARE(buffer.name(), first);
        buffer.bindStorage(0);
        buffer.upload(std::array{3});
        QVERIFY(buffer.name() != first);
        QCOMPARE(buffer.read<int>(1)[0], 3);
    }

    void buffersAndImagesCountAgainstTheMemoryBudget() {
        const std::size_t before = processMemory().used.load();
        {
            gl::Buffer buffer;
            buffer.allocate(5000);
            buffer.allocate(3000);
            const gl::Object texture = gl::makeTexture(GL_RGBA8, {100, 50});
            const gl::Object depths = gl::makeMultisampledTexture(GL_DEPTH_COMPONENT32F, {10, 10}, 4);
            QCOMPARE(processMemory().used.load() - before, 3000U + 20'000 + 1600);
        }
        QCOMPARE(processMemory().used.load(), before);
    }

    void anAllocationThatCannotSucceedNeverReachesTheDriver() {
        gl::Buffer buffer;
        const Result<> allocated = catchErrors([&] { buffer.allocate(std::size_t{1} << 60U); });
        QVERIFY(!allocated);
        QVERIFY(allocated.error().message.starts_with("there is not enough memory"));
        QCOMPARE(glGetError(), GLenum{GL_NO_ERROR});
    }
};

SWARD_SUITE(GlTest)

} // namespace sward::test

#include "gl_test.moc"

# Compiler settings that every target shares.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wconversion -Wno-missing-field-initializers $<$<BOOL:${SWARD_WERROR}>:-Werror>)
# A fused multiply-add rounds differently, and the CPU must find the same grass roots as the GPU.
add_compile_options(-ffp-contract=off -fno-math-errno)
# For `#pragma omp simd` alone, which needs no library.
add_compile_options(-fopenmp-simd)
# Else position-independent code inlines no function that has a public name.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

# Keeps the checkout's path out of __FILE__, and so out of the program and of ccache's hashes.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

# Most of a file's compile time goes to library headers, so a target's files are compiled in batches.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile several source files as one")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 10)
# GCC takes the batched files for headers, and would warn about types from their unnamed namespaces.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)

if(EMSCRIPTEN)
  # Its libc++ has std::stop_token only as an experiment.
  add_compile_options(-fwasm-exceptions -fexperimental-library -msimd128 -Wno-missing-designated-field-initializers -Wno-sign-conversion)
  # Linking at -O2 needs a newer Binaryen than conda-forge's Emscripten has.
  add_link_options(-fwasm-exceptions -O1)
elseif(SWARD_RUNTIME_ONLY)
  add_compile_options(-ffunction-sections -fvisibility=hidden)
  add_link_options(-s -static-libgcc -static-libstdc++ LINKER:--gc-sections $<$<BOOL:${WIN32}>:-static>)
endif()

if(WIN32 AND NOT SWARD_RUNTIME_ONLY)
  enable_language(RC)
  add_compile_options(-Wa,-mbig-obj)
  # The stack that Linux gives a thread, which the limits on nesting assume.
  add_link_options(LINKER:--stack,8388608)
  # What the static libraries need in turn.
  string(PREPEND CMAKE_CXX_STANDARD_LIBRARIES "-L${CMAKE_PREFIX_PATH}/lib -lminizip -ljpeg -lstb -lwebp -lz ")
endif()

if(SWARD_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -D_GLIBCXX_ASSERTIONS")
  add_compile_options(-fsanitize=${SWARD_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SWARD_SANITIZE})
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # Relative paths let a clone in another folder reuse the cache. Precompiled headers would prevent that.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD AND NOT CMAKE_CROSSCOMPILING)
  add_link_options(-fuse-ld=mold)
endif()

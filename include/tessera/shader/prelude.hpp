// What `--shader` precompiles. It has no `#pragma once`, which compilers warn of in the file that they are given.

#include <tessera/shader.hpp>

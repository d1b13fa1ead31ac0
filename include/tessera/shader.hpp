#pragma once

// All that an effect needs. docs/shaders.md is its manual.

#include <tessera/shader/polished.hpp>
#include <tessera/shader/program.hpp>
#include <tessera/shader/surface.hpp>

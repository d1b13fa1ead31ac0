#pragma once

#include <stdexcept>

namespace tessera {

/// Bad input or usage. The message gives the place, the cause and, where there is one, the remedy.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace tessera

find_package(nlohmann_json REQUIRED)
tessera_add_test_folder(nlohmann_json::nlohmann_json)

tessera_add_effects(test-inspected effects.cpp)
add_dependencies(test-inspect test-inspected)

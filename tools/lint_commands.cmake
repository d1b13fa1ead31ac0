# Writes the compile commands that clang-tidy follows, and the list of their sources, into BUILD/lint.
# A wide source is compiled once for each instruction set, and only its first command is kept.
cmake_minimum_required(VERSION 3.25)

file(READ ${BUILD}/compile_commands.json commands)
string(JSON count LENGTH "${commands}")
math(EXPR last "${count} - 1")

set(kept "")
set(sources "")
foreach(index RANGE ${last})
    string(JSON command GET "${commands}" ${index})
    string(JSON source GET "${command}" file)
    cmake_path(IS_PREFIX BUILD "${source}" generated)
    if(source MATCHES "\\.cpp$" AND NOT generated AND NOT source IN_LIST sources)
        if(sources)
            string(APPEND kept ",")
        endif()
        string(APPEND kept "${command}")
        list(APPEND sources "${source}")
    endif()
endforeach()

file(WRITE ${BUILD}/lint/compile_commands.json "[${kept}]\n")
list(JOIN sources "\n" lines)
file(WRITE ${BUILD}/lint/sources.txt "${lines}\n")

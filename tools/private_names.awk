# Fails where two sources of one folder have a function of the same name in their unnamed namespaces.
/^namespace \{/ { private = 1 }
/^\}  \/\/ namespace$/ || FNR == 1 { private = 0 }

private && /^[A-Za-z[][^="]*[ &*][a-z_0-9]+\(/ && !/^(template|static_assert)/ {
    name = $0
    sub(/__attribute__\(\([a-z_]*\)\)/, "", name)
    sub(/\(.*/, "", name)
    sub(/.*[ &*]/, "", name)
    folder = FILENAME
    sub(/[^\/]*$/, "", folder)
    if ((folder name) in owner && owner[folder name] != FILENAME) {
        print FILENAME ":" FNR ": " name " is also private to " owner[folder name]
        failed = 1
    }
    owner[folder name] = FILENAME
}

END { exit failed }

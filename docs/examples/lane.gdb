set breakpoint pending on

define lane
    set $component = 0
    while $component < sizeof($arg0) / sizeof(in.pixel.x)
        printf "%g ", *(float *) ((char *) &$arg0 + $component++ * sizeof(in.pixel.x))
    end
    printf "\n"
end

document lane
Within an effect's fragment(), `lane NAME` prints a Float or a vector at the pixel that is being explained.
end

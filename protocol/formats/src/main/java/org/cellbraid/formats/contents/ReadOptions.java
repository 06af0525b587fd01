package org.cellbraid.formats.contents;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cellbraid.solvers.input.Parameter;

/** The settings that choose what is read from a file, as they hold for one modality. */
public record ReadOptions(Map<String, String> options, String modality) {
    public static final String MAIN_LAYER = "X";

    public static final Parameter LAYER = Parameter.text(
            "layer",
            "[MODALITY=]NAME",
            "The AnnData matrix to read: X, raw or a layer (default: X, or the counts if they are elsewhere). May be repeated.");
    public static final Parameter OBSM = Parameter.text(
            "obsm", "[MODALITY=]KEY", "Reads coordinates from this AnnData obsm entry instead. May be repeated.");
    public static final Parameter CELLS_IN = Parameter.forModalities(
            "cells-in",
            List.of("rows", "columns"),
            "How a table lies (default: judged by its names). May be repeated.");
    public static final Parameter GENOME =
            Parameter.text("genome", "NAME", "The genome to read from a Cell Ranger 2 HDF5 file that holds several.");
    public static final Parameter MIN_FRAGMENTS = Parameter.whole(
            "min-fragments",
            1,
            Integer.MAX_VALUE,
            "The fragments that make a barcode a cell, where no list of cells lies beside a fragments file.");

    public static final List<Parameter> PARAMETERS = List.of(LAYER, OBSM, CELLS_IN, GENOME, MIN_FRAGMENTS);

    public ReadOptions of(String other) {
        return new ReadOptions(options, other);
    }

    /** The value given for this modality, or else the one given for all. */
    public Optional<String> get(Parameter parameter) {
        List<String> entries =
                List.of(options.getOrDefault(parameter.name(), "").split(",", -1));
        String prefix = modality + "=";
        return entries.stream()
                .filter(entry -> entry.regionMatches(true, 0, prefix, 0, prefix.length()))
                .map(entry -> entry.substring(prefix.length()))
                .findFirst()
                .or(() -> entries.stream()
                        .filter(entry -> !entry.isEmpty() && !entry.contains("="))
                        .findFirst());
    }

    /** Whether a matrix of this modality is asked for. */
    public boolean wants(String other) {
        return modality.isEmpty() || Modalities.canonical(modality).equals(other);
    }
}

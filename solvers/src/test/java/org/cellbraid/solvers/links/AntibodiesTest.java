package org.cellbraid.solvers.links;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class AntibodiesTest {
    @Test
    void readsNamesAsVendorsAndPipelinesWriteThem() {
        Map.ofEntries(
                        Map.entry("CD16_TotalSeqB", "FCGR3A"),
                        Map.entry("CD8a-TotalSeqC", "CD8A"),
                        Map.entry("PD-1_TotalSeqB", "PDCD1"),
                        Map.entry("HLA.DR", "HLA-DRA"),
                        Map.entry("adt_CD56", "NCAM1"),
                        Map.entry("Hu.CD4_RPA.T4", "CD4"),
                        Map.entry("anti-human CD197 (CCR7)", "CCR7"),
                        Map.entry("CD3-1", "CD3E"),
                        Map.entry("TCR γ/δ", "TRDC"),
                        Map.entry("CD127|IL7R|AHS0028|pAbO", "IL7R"))
                .forEach((antibody, gene) ->
                        assertThat(Antibodies.readings(antibody)).as(antibody).anyMatch(genes -> genes.contains(gene)));
    }

    @Test
    void controlsStandForNoGene() {
        assertThat(Antibodies.readings("IgG1_control_TotalSeqB")).isEmpty();
        assertThat(Antibodies.readings("IgM.K.Isotype")).isEmpty();
    }
}

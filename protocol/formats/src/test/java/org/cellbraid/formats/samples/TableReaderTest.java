package org.cellbraid.formats.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.FeatureKind;
import org.cellbraid.solvers.intake.Intake;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableReaderTest extends Reads {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "cell\tCD4\tLYZ\nA\t1\t0\nB\t2.5\t3\n",
                "\uFEFF\"\",CD4,LYZ\r\nA,1,0\r\n,,\r\n\r\nB,2.5,3",
                "\"CD4\" \"LYZ\"\n\"A\" 1 0\n\"B\" 2.5 3\n",
                "sep=;\nCounts, run 7;;\n;;\ncell;CD4;LYZ\nA;1;0\nB;2,5;3\n",
                "Counts, run 7\ncell,CD4,LYZ,\nA, 1, 0,\nB, 25e-1, 3,\nTotal,3.5,3,\n",
                "gene\tA\tB\nCD4\t1\t2.5\nLYZ\t0\t3\n",
                "CD4,LYZ,barcode\n1,0,A\n2.5,3,B\n",
                ",cell,CD4,LYZ\n0,A,1,0\n1,B,2.5,3\n",
                "\"cell\"\t\"CD4\"\t\"LYZ\"\t\"type\"\n\"A\"\t1\t0\t\"T, naive\"\n\"B\"\t2.5\t3\t\"B\"\n"
            })
    void aTableAsUsersSaveItIsTheCleanOne(String text) throws IOException {
        Sample sample = read(write("table.csv", text));

        assertThat(sample.cells()).containsExactly("A", "B");
        assertThat(sample.features()).containsExactly("CD4", "LYZ");
        assertThat(values(sample)).containsExactly(1, 0, 2.5f, 3);
    }

    @Test
    void aSpreadsheetsUnicodeTextIsRead() throws IOException {
        Path file = Files.writeString(folder.resolve("t.txt"), "cell\tCD4\tLYZ\nÄ\t1\t0\n", StandardCharsets.UTF_16);

        assertThat(read(file).cells()).containsExactly("Ä");
    }

    @Test
    void bareNumbersAreCoordinatesOfNumberedCells() throws IOException {
        Sample sample = read(write("x.txt", "0.5 1.5 -2\n3.5 4 5\n"));

        assertThat(sample.cells()).containsExactly("0", "1");
        assertThat(values(sample)).containsExactly(0.5f, 1.5f, -2, 3.5f, 4, 5);
        assertThat(Intake.check(sample, Settings.DEFAULTS).kind()).isEqualTo(FeatureKind.COORDINATES);
    }

    @Test
    void anOrientationThatTheNamesDoNotTellIsStatedAndCanBeOverruled() throws IOException {
        Path file = write("t.csv", ",x1,x2\ny1,1,2\ny2,3,4\n");

        assertThat(read(file).delivered().notes()).singleElement().asString().contains("rows are taken as cells");
        assertThat(readAll("rna", file, Map.of("cells-in", "atac=rows,rna=columns"))
                        .get(0)
                        .cells())
                .containsExactly("x1", "x2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            B;many;3  | line 3: 'many' in field 2 is not a
            B;NaN;3   | cell 'B' has a missing value (NaN) for feature 'CD4'
            B;;3      | cell 'B' has a missing value (NaN) for feature 'CD4'
            B;2;Inf   | line 3: 'Inf' in field 3 is not a finite number
            B;2;1e99  | cell 'B' has an infinite value for feature 'LYZ'
            B;1,234;3 | line 3: '1,234' in field 2 could hold a decimal mark or a thousands mark
            B;1.234;3 | line 3: '1.234' in field 2 could hold a decimal mark or a thousands mark
            B;2       | line 3: there are 2 fields, but the header has 3
            B;2;3;4   | line 3: there are 4 fields, but the header has 3
            A;2;3     | the barcode 'A' is there twice
            """)
    void aBadRowIsRefusedWithItsPlace(String row, String message) throws IOException {
        assertRefused(write("t.csv", "cell;CD4;LYZ\nA;1;2\n" + row + "\nC;5;6\n"), message);
    }

    @Test
    void aBareTableIsOfTheModalityThatItsFeaturesOrItsNameShow() throws IOException {
        assertThat(read(write("counts.csv", "cell,chr1:1-9,chr2:1-9\nA,1,2\n")).modality())
                .isEqualTo("atac");
        assertThat(read(write("adt_run1.csv", "cell,CD4,CD19\nA,1,2\n")).modality())
                .isEqualTo("protein");
        assertThat(read(write("run1.csv", "cell,CD4,LYZ\nA,1,2\n")).modality()).isEqualTo("rna");
    }

    @Test
    void missingMethylationIsFilledInByFeature() throws IOException {
        Path file = write("m.csv", "cell,p,q\nA,1,NA\nB,0,0.25\nC,,0.75\n");

        Sample sample = readAll("methylation", file, Map.of()).get(0);

        assertThat(values(sample)).containsExactly(1, 0.5f, 0, 0.25f, 0.5f, 0.75f);
        assertThat(Intake.check(sample, Settings.DEFAULTS).notes())
                .containsExactly("2 missing values are filled in with the mean of their feature");
    }
}

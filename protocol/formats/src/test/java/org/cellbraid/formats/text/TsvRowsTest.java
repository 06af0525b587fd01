package org.cellbraid.formats.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TsvRowsTest {
    private static String written(UnaryOperator<TsvRows> fields) throws IOException {
        TsvRows rows = fields.apply(new TsvRows());
        rows.endRow();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        rows.writeTo(out);
        return out.toString(StandardCharsets.UTF_8);
    }

    @Property(tries = 5000, seed = "1")
    void aNumberReadsBackAsTheSameFloat(@ForAll @IntRange(min = -60, max = 40) int exponent, @ForAll int bits)
            throws IOException {
        float value = Math.scalb(Float.intBitsToFloat((bits & 0x807FFFFF) | 0x3F800000), exponent);

        assertThat(Float.parseFloat(written(rows -> rows.number(value)))).isEqualTo(value);
    }

    @Test
    void sharesHaveThreeDecimals() throws IOException {
        assertThat(written(rows -> rows.share(0).share(0.0456f).share(0.9996f).number(0)))
                .isEqualTo("0.000\t0.046\t1.000\t0.0\n");
    }

    @Test
    void onlyNamesThatASpreadsheetWouldRunAreChanged() throws IOException {
        assertThat(written(rows ->
                        rows.texts(List.of("=1+1", "@SUM(A1)", "-2+cmd|x", "+A1", "AAAC-1", "CD4+ T", "-1", "-", ""))))
                .isEqualTo("'=1+1\t'@SUM(A1)\t'-2+cmd|x\t'+A1\tAAAC-1\tCD4+ T\t-1\t-\t\n");
    }

    @Test
    void anyOtherNameReadsBackAsItWas() throws IOException {
        List<String> names = List.of("a\tb", "say \"β\"", "two\nlines", "back\rup", "x".repeat(10_000));

        try (var reader = de.siegmar.fastcsv.reader.CsvReader.builder()
                .fieldSeparator('\t')
                .ofCsvRecord(written(rows -> rows.texts(names)))) {
            assertThat(reader.iterator().next().getFields()).isEqualTo(names);
        }
    }
}

package org.cellbraid.solvers.links;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads antibody names as panels spell them, and knows the genes of common targets. */
final class Antibodies {
    private static final Pattern PREFIX = Pattern.compile(
            "^(?:(?:ADT|AB|PROT|PROTEIN|ANTI|HU|MS|RT|HUMS|HUMSRT|MSRT|HUMAN|MOUSE|[ABC]\\d{4})[-_.: /]+)+");
    private static final Pattern SUFFIX = Pattern.compile(
            "[-_.:| ]+(?:TOTAL.?SEQ|ADT|AB|PROT|PROTEIN|PABO|AHS\\d+|[ABC]\\d{4})(?:.?[ABCD])?(?:\\b|_).*$");
    private static final Pattern CONTROL = Pattern.compile("ISOTYPE|CONTROL|CTRL");

    /** Targets that are not named as their genes are. A complex lists its chains. */
    private static final Map<String, List<String>> GENES = parse("""
            B220=PTPRC B7H4=VTCN1 BAFFR=TNFRSF13C CD3=CD3D,CD3E,CD3G CD8=CD8A,CD8B CD10=MME CD11A=ITGAL CD11B=ITGAM
            CD11C=ITGAX CD13=ANPEP CD15=FUT4 CD16=FCGR3A,FCGR3 CD18=ITGB2 CD20=MS4A1 CD21=CR2 CD23=FCER2,FCER2A
            CD24=CD24,CD24A CD25=IL2RA CD26=DPP4 CD29=ITGB1 CD30=TNFRSF8 CD31=PECAM1 CD32=FCGR2A,FCGR2B CD35=CR1
            CD39=ENTPD1 CD41=ITGA2B CD42B=GP1BA CD43=SPN CD45=PTPRC CD45RA=PTPRC CD45RB=PTPRC CD45RO=PTPRC
            CD49A=ITGA1 CD49B=ITGA2 CD49D=ITGA4 CD49F=ITGA6 CD54=ICAM1 CD56=NCAM1 CD57=B3GAT1 CD61=ITGB3 CD62E=SELE
            CD62L=SELL CD62P=SELP CD64=FCGR1A,FCGR1 CD66A=CEACAM1 CD66B=CEACAM8 CD71=TFRC CD73=NT5E CD85J=LILRB1
            CD88=C5AR1 CD90=THY1 CD94=KLRD1 CD95=FAS CD98=SLC3A2 CD102=ICAM2 CD103=ITGAE CD105=ENG CD106=VCAM1
            CD107A=LAMP1 CD110=MPL CD112=NECTIN2 CD115=CSF1R CD116=CSF2RA CD117=KIT CD119=IFNGR1 CD122=IL2RB
            CD123=IL3RA CD124=IL4R CD126=IL6R CD127=IL7R CD132=IL2RG CD133=PROM1 CD134=TNFRSF4 CD135=FLT3
            CD137=TNFRSF9 CD138=SDC1 CD140A=PDGFRA CD140B=PDGFRB CD141=THBD CD144=CDH5 CD146=MCAM CD150=SLAMF1
            CD152=CTLA4 CD154=CD40LG CD155=PVR CD158=KIR2DL1 CD158B=KIR2DL3 CD158E1=KIR3DL1 CD159A=KLRC1
            CD161=KLRB1 CD162=SELPLG CD169=SIGLEC1 CD172A=SIRPA CD178=FASLG CD181=CXCR1 CD182=CXCR2 CD183=CXCR3
            CD184=CXCR4 CD185=CXCR5 CD186=CXCR6 CD192=CCR2 CD193=CCR3 CD194=CCR4 CD195=CCR5 CD196=CCR6 CD197=CCR7
            CD199=CCR9 CD204=MSR1 CD205=LY75 CD206=MRC1 CD223=LAG3 CD224=GGT1 CD235A=GYPA CD235AB=GYPA,GYPB
            CD252=TNFSF4 CD267=TNFRSF13B CD268=TNFRSF13C CD269=TNFRSF17 CD270=TNFRSF14 CD271=NGFR CD272=BTLA
            CD273=PDCD1LG2 CD275=ICOSLG CD278=ICOS CD279=PDCD1 CD284=TLR4 CD294=PTGDR2 CD303=CLEC4C CD304=NRP1
            CD305=LAIR1 CD309=KDR CD314=KLRK1 CD319=SLAMF7 CD324=CDH1 CD326=EPCAM CD328=SIGLEC7 CD335=NCR1
            CD336=NCR2 CD337=NCR3 CD352=SLAMF6 CD357=TNFRSF18 CD360=IL21R CD366=HAVCR2 CD370=CLEC9A CD371=CLEC12A
            CKIT=KIT F480=ADGRE1 FCERI=FCER1A FCERIA=FCER1A GITR=TNFRSF18 GPR56=ADGRG1 HLAABC=HLA-A,HLA-B,HLA-C
            HLADR=HLA-DRA,HLA-DRB1 IAIE=H2-AA,H2-AB1,H2-EB1 IGA=IGHA1,IGHA2 IGD=IGHD IGE=IGHE IGM=IGHM
            INTEGRINB7=ITGB7 LOX1=OLR1 LY6C=LY6C1,LY6C2 MHCII=H2-AA,H2-AB1,H2-EB1 NK11=KLRB1C NKG2A=KLRC1
            NKG2D=KLRK1 NKP46=NCR1 OX40=TNFRSF4 PD1=PDCD1 PDL1=CD274 PDL2=PDCD1LG2 PODOPLANIN=PDPN SCA1=LY6A
            TCRAB=TRAC,TRBC1,TRBC2 TCRB=TRBC1,TRBC2 TCRGD=TRDC,TRGC1,TRGC2 TCRVA24JA18=TRAV10 TCRVA72=TRAV1-2
            TCRVD2=TRDV2 TCRVG9=TRGV9 TIM3=HAVCR2
            """);

    private Antibodies() {}

    /** The name without what vendors and pipelines add to it, in capitals. Controls have none. */
    static Optional<String> target(String antibody) {
        String name = antibody.strip()
                .replace("α", "a")
                .replace("β", "b")
                .replace("γ", "g")
                .replace("δ", "d")
                .replace("ε", "e")
                .toUpperCase(Locale.ROOT);
        return CONTROL.matcher(name).find()
                ? Optional.empty()
                : Optional.of(
                        SUFFIX.matcher(PREFIX.matcher(name).replaceFirst("")).replaceFirst(""));
    }

    /** Lists of gene symbols that the antibody may stand for, the likeliest first. */
    static List<List<String>> readings(String antibody) {
        // What follows the first word is usually a clone, a synonym or a number that makes the name unique.
        return target(antibody).stream()
                .flatMap(name -> Stream.of(name, name.split("[_ (|]", -1)[0], name.split("[^A-Z0-9]", -1)[0]))
                .map(name -> GENES.getOrDefault(name.replaceAll("[^A-Z0-9]", ""), List.of(name.replace('.', '-'))))
                .toList();
    }

    private static Map<String, List<String>> parse(String table) {
        return Pattern.compile("\\s+")
                .splitAsStream(table)
                .map(entry -> List.of(entry.split("[=,]", -1)))
                .collect(Collectors.toUnmodifiableMap(words -> words.get(0), words -> words.subList(1, words.size())));
    }
}

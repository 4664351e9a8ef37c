"""The map and RNA partners: rna2rna (Tran and Gao 2020), with binding sites."""

toolchain 'generations'
about 'The compilers of each common generation, for sites that have its modules and not its files'

def gccOf(generation) {
    [
        '2019a': '8.2.0', '2019b': '8.3.0', '2020a': '9.3.0', '2020b': '10.2.0', '2021a': '10.3.0', '2021b': '11.2.0',
        '2022a': '11.3.0', '2022b': '12.2.0', '2023a': '12.3.0', '2023b': '13.2.0', '2024a': '13.3.0',
        '2025a': '14.2.0', '2025b': '14.3.0',
    ][generation]
}

def intelOf(generation) {
    [
        '2021a': '2021.2.0', '2021b': '2021.4.0', '2022a': '2022.1.0', '2022b': '2022.2.1', '2023a': '2023.1.0',
        '2023b': '2023.2.1', '2024a': '2024.2.0', '2025a': '2025.1.1', '2025b': '2025.2.0',
    ][generation]
}

documents_unreachable:
  zh: 文档文件夹“{folder}”不见了或无法读取，所以查不了文档。请项目的所有者把它放回原处，或在 assistant.toml 的 [documents] 下写明它现在的位置。
  en: >-
    The documents cannot be searched, since their folder “{folder}” is missing or cannot be read. The project's owner can put
    it back, or give its new place under [documents] in assistant.toml.

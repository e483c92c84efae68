/** What one server tells the others. */
export interface News {
  /** Null for every batch. */
  batch: string | null;
  isSetting: boolean;
}

/** The other servers that share the database. */
export interface Peers {
  /** Runs a write when it is this server's turn for the batch. The folder's own lock still guards the files. */
  queue<Result>(batchId: string, write: () => Promise<Result>): Promise<Result>;
  tell(news: News): void;
  onNews(listener: (news: News) => void): void;
  close(): Promise<void>;
}

/** With SQLite. A second server on the same folders learns of changes by watching them. */
export const NO_PEERS: Peers = {
  queue: (_batchId, write) => write(),
  tell: () => undefined,
  onNews: () => undefined,
  close: async () => undefined,
};

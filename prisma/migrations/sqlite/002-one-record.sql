-- AlterTable
ALTER TABLE "BatchIndex" ADD COLUMN "judgeTallies" TEXT;

-- AlterTable
ALTER TABLE "AuditEntry" ADD COLUMN "batchName" TEXT;
ALTER TABLE "AuditEntry" ADD COLUMN "event" TEXT;

-- AlterTable
ALTER TABLE "User" ADD COLUMN "nameKey" TEXT;

-- CreateTable
CREATE TABLE "BatchPlace" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "workDir" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "writtenId" TEXT,
    "inode" TEXT NOT NULL,
    "images" TEXT NOT NULL,
    "stamp" TEXT NOT NULL,
    "turn" INTEGER NOT NULL
);

-- CreateTable
CREATE TABLE "AuditSubject" (
    "entryId" INTEGER NOT NULL,
    "subject" TEXT NOT NULL,
    "file" TEXT,

    PRIMARY KEY ("entryId", "subject"),
    CONSTRAINT "AuditSubject_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "AuditEntry" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "LineCopy" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "batchId" TEXT NOT NULL,
    "lineId" TEXT NOT NULL,
    "line" TEXT NOT NULL,
    "at" DATETIME NOT NULL,
    "letGo" BOOLEAN NOT NULL DEFAULT false
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Task" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "batchId" TEXT NOT NULL,
    "question" TEXT NOT NULL,
    "images" TEXT NOT NULL,
    "reviewerId" TEXT NOT NULL,
    "reviewerName" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "slot" INTEGER,
    "dealtAt" DATETIME NOT NULL,
    "leasedUntil" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "decisive" BOOLEAN NOT NULL DEFAULT false,
    "undoneAt" DATETIME,
    "seq" REAL NOT NULL DEFAULT -1,
    "vote" TEXT,
    "votedAt" DATETIME,
    "pickedAt" DATETIME,
    "revealed" BOOLEAN NOT NULL DEFAULT false,
    "blind" BOOLEAN NOT NULL DEFAULT true
);
INSERT INTO "new_Task" ("batchId", "dealtAt", "decisive", "id", "images", "leasedUntil", "question", "reviewerId", "reviewerName", "seq", "slot", "state", "undoneAt", "vote", "votedAt") SELECT "batchId", "dealtAt", "decisive", "id", "images", "leasedUntil", "question", "reviewerId", "reviewerName", "seq", "slot", "state", "undoneAt", "vote", "votedAt" FROM "Task";
DROP TABLE "Task";
ALTER TABLE "new_Task" RENAME TO "Task";
CREATE INDEX "Task_reviewerId_batchId_state_idx" ON "Task"("reviewerId", "batchId", "state");
CREATE UNIQUE INDEX "Task_batchId_question_slot_key" ON "Task"("batchId", "question", "slot");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "BatchPlace_turn_idx" ON "BatchPlace"("turn");

-- CreateIndex
CREATE INDEX "AuditSubject_subject_entryId_idx" ON "AuditSubject"("subject", "entryId");

-- CreateIndex
CREATE UNIQUE INDEX "LineCopy_batchId_lineId_key" ON "LineCopy"("batchId", "lineId");

-- CreateIndex
CREATE UNIQUE INDEX "User_nameKey_key" ON "User"("nameKey");

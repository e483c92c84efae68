-- AlterTable
ALTER TABLE "BatchIndex" ADD COLUMN     "judgeTallies" TEXT;

-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "blind" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "pickedAt" TIMESTAMP(3),
ADD COLUMN     "revealed" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "AuditEntry" ADD COLUMN     "batchName" TEXT,
ADD COLUMN     "event" TEXT;

-- AlterTable
ALTER TABLE "User" ADD COLUMN     "nameKey" TEXT;

-- CreateTable
CREATE TABLE "BatchPlace" (
    "id" TEXT NOT NULL,
    "workDir" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "writtenId" TEXT,
    "inode" TEXT NOT NULL,
    "images" TEXT NOT NULL,
    "stamp" TEXT NOT NULL,
    "turn" INTEGER NOT NULL,

    CONSTRAINT "BatchPlace_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditSubject" (
    "entryId" INTEGER NOT NULL,
    "subject" TEXT NOT NULL,
    "file" TEXT,

    CONSTRAINT "AuditSubject_pkey" PRIMARY KEY ("entryId","subject")
);

-- CreateTable
CREATE TABLE "LineCopy" (
    "id" SERIAL NOT NULL,
    "batchId" TEXT NOT NULL,
    "lineId" TEXT NOT NULL,
    "line" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "letGo" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "LineCopy_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "BatchPlace_turn_idx" ON "BatchPlace"("turn");

-- CreateIndex
CREATE INDEX "AuditSubject_subject_entryId_idx" ON "AuditSubject"("subject", "entryId");

-- CreateIndex
CREATE UNIQUE INDEX "LineCopy_batchId_lineId_key" ON "LineCopy"("batchId", "lineId");

-- CreateIndex
CREATE UNIQUE INDEX "User_nameKey_key" ON "User"("nameKey");

-- AddForeignKey
ALTER TABLE "AuditSubject" ADD CONSTRAINT "AuditSubject_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "AuditEntry"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

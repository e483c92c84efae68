-- AlterTable
ALTER TABLE "BatchIndex" ADD COLUMN "studyTally" TEXT;
